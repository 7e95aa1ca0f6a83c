// The thinlto target and the working-set oracle.
#include "harness/ThinLinkSteps.h"
#include "oracles/loader/summary/Sentinels.h"
#include "tests/Support.h"

using namespace miscount;
using namespace miscount::test;

namespace {

/// Three blocks and one, under a profile of five counts.
Case twoModules() {
  Case C{Target::ThinLTO,
         {"define void @f(i1 %c) {\n  br i1 %c, label %a, label %b\n"
          "a:\n  call void @\"g h\"()\n  br label %b\nb:\n  ret void\n}\n"
          "declare void @\"g h\"()\n",
          "@x = internal global i32 0\n@y = external global i32\n"
          "define void @\"g h\"() {\n  ret void\n}\n"}};
  C.Profile = "f:2101:7\n 1: 1000\n 2: 1000\n 3: 100\n 4: 1\n 5: 0\n";
  C.Encoding.Format = ProfileFormat::ExtBinary;
  C.Encoding.Partial = true;
  C.Passes = "sample-profile";
  C.Flags = {"-partial-sample-profile-working-set-size-scale-factor=10"};
  return C;
}

void expectLinkOn(StringRef Release) {
  std::unique_ptr<Harness> LLVM = must(openHarness(Release));
  Session S(*LLVM);
  Case C = twoModules();
  const miscount::Run &Link = runThinLink(C, S);
  ASSERT_TRUE(Link.finished()) << Link.Seen.Log;
  EXPECT_NE(Link.Seen.Output.find("define available_externally"),
            std::string::npos);
  Summary After = Summary::of(Link.module()).value_or(Summary());
  EXPECT_EQ(After.Ratio, 4.0 / 5);

  // 3 hot counts x 0.8 x 10.
  for (auto Make : {hugeSentinel, largeSentinel})
    for (uint32_t Threshold : {23, 25}) {
      Sentinel Question = Make(After, C.Flags, Threshold);
      const miscount::Run &Compiled = S.run(Question.Run);
      ASSERT_TRUE(Compiled.finished()) << Compiled.Seen.Log;
      EXPECT_EQ(Question.answer(Compiled.Seen.Output), Threshold == 23);
    }
  Verdict Result = must(evaluate(C, S, {{"working-set"}})).Verdicts[0].second;
  EXPECT_GT(Result.decided(), 0u) << Result.Reason;
  EXPECT_TRUE(Result.Findings.empty());
}

TEST(ThinLink, ImportsAndScalesInProcess) { expectLinkOn(""); }

TEST(ThinLink, ImportsAndScalesOnLLVM11) {
  REQUIRE_RELEASE(11);
  expectLinkOn("11");
}

TEST(ThinLink, ImportsAndScalesOnLLVM19) {
  REQUIRE_RELEASE(19);
  expectLinkOn("19");
}

TEST(Summary, TakesEqualCountsTogether) {
  Profile Counts = must(Profile::parse(twoModules().Profile));
  Summary Computed =
      Summary::of(Counts, {{10000}, {990000}, {999999}}).value_or(Summary());
  EXPECT_EQ(Computed.number("TotalCount"), 2101u);
  EXPECT_EQ(Computed.number("NumCounts"), 5u);
  ASSERT_EQ(Computed.Percentiles.size(), 3u);
  EXPECT_EQ(Computed.Percentiles[0].node(), "!{i32 10000, i64 1000, i32 2}");
  EXPECT_EQ(Computed.Percentiles[1].node(), "!{i32 990000, i64 100, i32 3}");
  EXPECT_EQ(Computed.Percentiles[2].node(), "!{i32 999999, i64 100, i32 3}");
}

/// The real LLVM, with its scaling switched off behind the oracle's back.
class UnscaledHarness final : public Harness {
public:
  UnscaledHarness() { Major = Real->Major; }
  Observation run(const Job &J) override {
    Job Changed = J;
    if (J.Tool == Job::Compile)
      Changed.Flags.set("-scale-partial-sample-profile-working-set-size=false");
    return Real->run(Changed);
  }
  bool knowsOption(StringRef Name) override { return Real->knowsOption(Name); }

private:
  std::unique_ptr<Harness> Real = makeIsolatedHarness();
};

TEST(WorkingSet, FiresWhenAPartialProfileIsNotScaled) {
  UnscaledHarness LLVM;
  Session S(LLVM);
  Evaluation Eval = must(evaluate(twoModules(), S, {{"working-set"}}));
  const Finding *Found = Eval.find("working-set/huge");
  ASSERT_TRUE(Found);
  EXPECT_EQ(Found->Evidence.Run.Tool, Job::Compile);
  EXPECT_EQ(Found->Evidence.Checks,
            std::vector<std::string>{"CHECK-NOT: divl"});
}

TEST(WorkingSet, AppliesToAUsersModules) {
  ScratchFolder Folder;
  Case C = twoModules();
  must(writeFile(Folder / "a.ll", C.Modules[0]));
  must(writeFile(Folder / "b.ll", C.Modules[1]));
  must(writeFile(Folder / "p", C.Profile));
  Answer Result =
      miscountSays({"check", Folder / "a.ll", Folder / "b.ll", "--target",
                    "thinlto", "--profile", Folder / "p"});
  EXPECT_EQ(Result.Status, 0) << Result.Errors;
  EXPECT_NE(Result.Out.find("working-set          holds"), std::string::npos);
}

} // namespace

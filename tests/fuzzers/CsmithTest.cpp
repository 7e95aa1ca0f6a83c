#include "fuzzers/csmith/Csmith.h"
#include "tests/Support.h"

using namespace miscount;
using namespace miscount::test;

namespace {

TEST(NativeRun, TellsCallingContextsApart) {
  std::unique_ptr<Harness> LLVM = makeIsolatedHarness();
  Session S(*LLVM);
  StringRef Text = R"(
define void @leaf(i1 %c) {
entry:
  br i1 %c, label %then, label %done
then:
  br label %done
done:
  ret void
}
define i32 @main() {
entry:
  call void @leaf(i1 true)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @leaf(i1 false)
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 7
  br i1 %again, label %loop, label %done
done:
  ret i32 0
}
)";
  std::optional<NativeRun> Counted =
      must(NativeRun::of(Text, must(CsmithTools::find(*LLVM)).Clang, S));
  ir::Module M(Text);
  TrainingRun Roots = Counted ? Counted->on(M) : TrainingRun();
  ASSERT_EQ(Roots.size(), 1u);
  using Counts = std::vector<uint64_t>;
  EXPECT_EQ(Roots[0].Counts.Blocks, (Counts{1, 7, 1}));
  ASSERT_EQ(Roots[0].Calls.size(), 2u);
  EXPECT_EQ(Roots[0].Calls[0].Inside.at(0).Counts.Blocks, (Counts{1, 1, 1}));
  EXPECT_EQ(Roots[0].Calls[1].Inside.at(0).Counts.Blocks, (Counts{7, 0, 7}));
}

/// The real LLVM, followed by a miscompile wherever it was given a profile.
class MiscompilingHarness final : public Harness {
public:
  MiscompilingHarness() { Major = Real->Major; }
  Observation run(const Job &J) override {
    Observation Result = Real->run(J);
    if (J.Tool == Job::Optimize && !J.Profile.empty())
      Result.Output = llvm::join(llvm::split(Result.Output, " xor "), " add ");
    return Result;
  }
  bool knowsOption(StringRef Name) override { return Real->knowsOption(Name); }

private:
  std::unique_ptr<Harness> Real = makeIsolatedHarness();
};

TEST(Csmith, TrueCountsApplyAndTheChecksumIsCompared) {
  std::unique_ptr<Harness> LLVM = makeIsolatedHarness();
  Session S(*LLVM);
  CsmithTools Tools = must(CsmithTools::find(*LLVM));
  CsmithProgram Generated =
      must(CsmithProgram::make(Tools, 1, S)).value_or(CsmithProgram());
  ASSERT_TRUE(StringRef(Generated.Training.Output).starts_with("checksum = "));

  Program Settings;
  Settings.Recipe.ByProbe = true;
  Case C = Generated.caseFor(Target::IRLoader, Settings, S);
  Verdict OfCounts = must(evaluate(C, S, {{"true-counts"}})).Verdicts[0].second;
  EXPECT_GE(OfCounts.decided(), 5u);
  EXPECT_TRUE(OfCounts.Findings.empty());
  Verdict OfOutput = must(Generated.checkOutput(C, Tools, S));
  EXPECT_TRUE(OfOutput.applied() && OfOutput.Findings.empty());

  MiscompilingHarness Faulty;
  Session Wrong(Faulty);
  EXPECT_TRUE(
      must(Generated.checkOutput(C, Tools, Wrong)).hasReported("checksum"));
}

TEST(Csmith, RunsTheNumberOfProgramsAskedFor) {
  ScratchFolder Folder;
  Answer Result = miscountSays(
      {"fuzz", "ir-loader", "--generator", "csmith", "--cases", "2", "--jobs",
       "2", "--seed", "1", "--time", "5m", "--out", Folder / "o", "--json"});
  EXPECT_EQ(Result.Status, 0) << Result.Errors;
  EXPECT_EQ(Result.json().getInteger("cases"), 2);
}

TEST(Csmith, RefusesATargetThatItHasNoCasesFor) {
  ScratchFolder Folder;
  Answer Result = miscountSays(
      {"fuzz", "profile-io", "--generator", "csmith", "--out", Folder / "o"});
  EXPECT_EQ(Result.Status, 2);
  EXPECT_NE(Result.Errors.find("no cases for profile-io"), std::string::npos);
}

} // namespace

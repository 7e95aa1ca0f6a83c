// What a reduction must keep, and what its lit test checks and requires.
#include "reducers/Point.h"
#include "formats/ir/Discriminator.h"
#include "oracles/CheckValues.h"
#include "reducers/lit/FileChecks.h"
#include "reducers/lit/LitFeatures.h"
#include "reducers/lit/LitTest.h"
#include "support/Process.h"
#include "tests/Support.h"

using namespace miscount;
using namespace miscount::test;

namespace {

using Strings = std::vector<std::string>;

Finding withValues(std::vector<uint64_t> Right, std::vector<uint64_t> Wrong) {
  Finding Found;
  Found.RightValues = std::move(Right);
  Found.WrongValues = std::move(Wrong);
  return Found;
}

std::string reducedTest(StringRef Bug) {
  ScratchFolder Out;
  Answer Result = miscountSays({"reduce", sourcePath(cat("corpus/bugs/", Bug)),
                                "--no-bisect", "--json", "-o", Out.path()});
  EXPECT_EQ(Result.json().getBoolean("test_fails"), true) << Result.Errors;
  return must(readFile(Out / "reproducer.ll"));
}

TEST(Points, APlainDifferenceMustStayPlain) {
  Point Kept(withValues({900, 100}, {100, 900}));
  EXPECT_TRUE(Kept.isKeptBy(withValues({200}, {100})));
  EXPECT_TRUE(Kept.isKeptBy(withValues({200}, {})));
  EXPECT_FALSE(Kept.isKeptBy(withValues({2}, {1})));
  EXPECT_FALSE(Kept.isKeptBy(withValues({1000100}, {1000000})));
  EXPECT_TRUE(Point(withValues({101}, {100})).isKeptBy(withValues({8}, {7})));
}

TEST(Points, AnOptionThatOnlyTinyCountsNeedGoes) {
  Case Start;
  Start.Profile = "f:2:1\n 1: 2\n";
  Start.Flags = {"-tiny", "-needed"};
  Search S(Start,
           [](const Case &, Case &C) {
             return C.Flags.value("needed") &&
                    (C.Flags.value("tiny") ||
                     StringRef(C.Profile).contains("200"));
           },
           {1});
  EXPECT_TRUE(tradeOptionsForCounts(S));
  EXPECT_EQ(S.best().Flags, FlagList{"-needed"});
  EXPECT_EQ(S.best().Profile, "f:200:100\n 1: 200\n");
}

TEST(Points, AFunctionLoadedTwiceIsPlainlyWrongWithoutAHiddenInliner) {
  std::string Test = reducedTest("remapped-loaded-twice");
  EXPECT_FALSE(StringRef(Test).contains("prioritized-inline")) << Test;
  EXPECT_FALSE(StringRef(Test).contains("CHECK-NOT"));
  EXPECT_GE(
      contrastOf(withValues(
          {leadingNumber(between(Test, "its count, ", "\n"))},
          {leadingNumber(between(Test, "actual:   they add up to ", "\n"))})),
      Point::PlainContrast);
}

TEST(Points, InlinedProbesKeepTheirContext) {
  std::string Test = reducedTest("merged-probes");
  EXPECT_GE(StringRef(Test).count("inlinedAt: !"), 1u) << Test;
}

TEST(CheckValues, ARangeMatchesItsNumbersAndNoOthers) {
  for (auto [Least, Most] : {std::pair(0u, 120u), {7u, 7u}, {98u, 1011u}})
    for (unsigned Number : {0, 6, 7, 8, 97, 98, 100, 120, 121, 999, 1011, 1012})
      EXPECT_EQ(matchesChecks(cat("CHECK: <", numberPattern(Least, Most), ">"),
                              cat("<", Number, ">")),
                Least <= Number && Number <= Most)
          << Number << " against " << numberPattern(Least, Most);
}

TEST(CheckValues, RangesMakeAShortTestThatEachFileCheckDecides) {
  Finding Found;
  Found.Evidence.Checks = {cat("CHECK: !0 = !{i64 ",
                               numberPattern(123456789, 98765432101), ", i64 ",
                               numberPattern(0, 7), "}")};
  for (auto [First, Second, Result] :
       {std::tuple(123456789LL, 7, LitTest::Passes),
        {98765432101, 0, LitTest::Passes},
        {123456788, 7, LitTest::Fails},
        {98765432102, 7, LitTest::Fails},
        {123456789, 70, LitTest::Fails}}) {
    Found.Evidence.Run = {
        Job::Optimize,
        Job::Plain,
        {cat("!a = !{!0}\n!0 = !{i64 ", First, ", i64 ", Second, "}\n")}};
    Found.Evidence.Run.Passes = "verify";
    for (unsigned Major : installedReleases()) {
      LitTest Lit(Found, Major);
      EXPECT_EQ(
          Lit.runWith(must(openHarness(cat("tools:", Major)))->ToolFolder),
          Result)
          << Major << "\n"
          << Lit.text();
      for (StringRef Line : llvm::split(Lit.Files[0].Contents, '\n'))
        EXPECT_LT(Line.size(), 100u) << Line.str();
    }
  }
}

TEST(CheckValues, ACallsFactorIsOneShortRange) {
  auto WithFactor = [](unsigned Percent) {
    return cat("define void @f() !dbg !1 {\n  call void @g(), !dbg !2\n"
               "  ret void\n}\n"
               "!1 = distinct !DISubprogram(name: \"f\", line: 1)\n"
               "!2 = !DILocation(line: 2, scope: !3)\n"
               "!3 = !DILexicalBlockFile(scope: !1, discriminator: ",
               withProbePercent(186646559, Percent), ")\n");
  };
  std::string Text = WithFactor(100);
  ir::Module M(Text);
  const ir::Function &F = M.Functions[0];
  Strings Checks = checksOfFactor(M, F, F.Blocks[0].Instructions[0], 1, 99);
  EXPECT_LT(Checks.back().size(), 100u);
  for (unsigned Percent : {0, 1, 50, 99, 100})
    EXPECT_EQ(matchesChecks(Checks, WithFactor(Percent)), Percent % 100 != 0)
        << Percent;
}

TEST(CheckValues, AFactorMatchesOnlyNearItsShare) {
  auto WithFactor = [](unsigned Percent) {
    return cat("define void @f() {\n  call void @llvm.pseudoprobe(i64 1, i64 "
               "2, i32 0, i64 ",
               Percent == 100 ? -1 : int64_t(UINT64_MAX / 100 * Percent),
               ")\n  ret void\n}\n");
  };
  std::string Text = WithFactor(100);
  ir::Module M(Text);
  const ir::Function &F = M.Functions[0];
  for (auto [Least, Most] : {std::pair(-1, 1),
                             {29, 31},
                             {49, 51},
                             {59, 61},
                             {99, 101},
                             {100, 100},
                             {0, 99},
                             {1, 100}}) {
    Strings Checks =
        checksOfFactor(M, F, F.Blocks[0].Instructions[0], Least, Most);
    EXPECT_LT(Checks.back().size(), 80u) << Checks.back();
    for (int Percent : {0, 3, 30, 47, 49, 50, 51, 53, 60, 97, 100})
      EXPECT_EQ(matchesChecks(Checks, WithFactor(Percent)),
                Least <= Percent && Percent <= Most)
          << Percent << " against " << Checks.back();
  }
}

TEST(LitTests, RequireWhatABotMayLack) {
  Finding Found;
  Job &J = Found.Evidence.Run;
  J = {Job::Compile, Job::Plain, {"define void @f() {\n  ret void\n}\n"}};
  EXPECT_EQ(litFeaturesFor(Found), Strings{"default_triple"});
  J.Flags = {"-mtriple=amdgcn-amd-amdhsa"};
  EXPECT_EQ(litFeaturesFor(Found), Strings{"amdgpu-registered-target"});

  J.Flags = {};
  J.Tool = Job::Optimize;
  J.Modules[0].insert(0, "target triple = \"x86_64-unknown-linux-gnu\"\n");
  J.Profile = "f:1:1\n 1: 1\n";
  J.Encoding.Format = ProfileFormat::ExtBinary;
  J.Encoding.Compressed = true;
  Found.Oracle = "hang";
  ScratchFolder Folder;
  std::string Text = LitTest(Found, MISCOUNT_RELEASE).text();
  EXPECT_TRUE(StringRef(Text).starts_with(
      "; REQUIRES: system-linux, x86-registered-target, zlib\n"))
      << Text;
  must(writeFile(Folder / "test.ll", Text));
  ChildResult Lit = runProgram(sourcePath("ci/run-lit"),
                               {Folder / "test.ll", Stock}, ".", 60);
  EXPECT_EQ(Lit.Status, 0) << Lit.Log;
}

TEST(LitTests, AReaderThatMustRefuseAFilePassesOnlyIfItDoes) {
  Finding Found;
  Found.Evidence = {
      {Job::ConvertProfile, Job::Plain, {}, false, "f:1:1\n 1: 1\n"},
      {"CHECK: error:"},
      /*ChecksLog=*/true};
  std::string Tools = makeIsolatedHarness()->ToolFolder;
  EXPECT_EQ(LitTest(Found, MISCOUNT_RELEASE).runWith(Tools), LitTest::Fails);
  Found.Evidence.Run.Profile = "f:1:1\n one\n";
  EXPECT_EQ(LitTest(Found, MISCOUNT_RELEASE).runWith(Tools), LitTest::Passes);
}

TEST(LitTests, ARefusedInputIsNoCrash) {
  Finding Found;
  Found.Oracle = "crash";
  Found.Evidence.Run = {Job::Optimize, Job::Plain, {"no IR\n"}};
  EXPECT_EQ(LitTest(Found, MISCOUNT_RELEASE)
                .runWith(makeIsolatedHarness()->ToolFolder),
            LitTest::CannotRun);
}

} // namespace

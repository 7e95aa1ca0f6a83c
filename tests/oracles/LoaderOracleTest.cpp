// The oracles of ir-loader, mir-loader and probes: they fire on real bugs, and
// hold on correct LLVM.
#include "tests/Support.h"
#include "llvm/Support/Program.h"

using namespace miscount;
using namespace miscount::test;

namespace {

using Strings = std::vector<std::string>;

Answer checkRegression(StringRef Name, StringRef LLVM = "") {
  std::string Stem = sourcePath(cat("corpus/regressions/", Name));
  return miscountSays(
      {"check", Stem + ".ll", "--profile", Stem + ".prof", "--json"}, LLVM);
}

TEST(MergeOnce, FiresOnLLVM11) {
  REQUIRE_RELEASE(11);
  Answer Result = checkRegression("merged-twice", "11");
  EXPECT_EQ(Result.Status, 1);
  ASSERT_FALSE(Result.signatures().empty());
  EXPECT_EQ(Result.signatures()[0], "merge-once/callee-depends-on-copies");
  EXPECT_NE(Result.Out.find("expected: 101, as with one copy"),
            std::string::npos);
  EXPECT_NE(Result.Out.find("actual:   301"), std::string::npos);
}

TEST(StrayBaseCounter, FiresOnLLVM16) {
  REQUIRE_RELEASE(16);
  Answer Result = checkRegression("stray-base-counter", "16");
  EXPECT_EQ(Result.signatures(),
            Strings{"stray-base-counter/probability-changed"});
  EXPECT_NE(Result.Out.find("20.00% : 80.00%"), std::string::npos);
}

/// The oracles that found the fixed bugs apply to their cases, and hold.
void expectFixedOn(StringRef LLVM) {
  for (auto [Name, OracleName] :
       {std::pair("merged-twice", "merge-once"),
        std::pair("stray-base-counter", "stray-base-counter")}) {
    std::string Stem = sourcePath(cat("corpus/regressions/", Name));
    Answer Result = miscountSays(
        {"check", Stem + ".ll", "--profile", Stem + ".prof"}, LLVM);
    EXPECT_EQ(Result.Status, 0) << Result.Out;
    StringRef Outcome = between(Result.Out, cat("  ", OracleName, " "), "\n");
    EXPECT_TRUE(Outcome.ltrim().starts_with("holds")) << Result.Out;
  }
}

TEST(FixedBugs, AreGoneFromTheLinkedLLVM) { expectFixedOn(""); }

TEST(FixedBugs, AreGoneFromLLVM19) {
  REQUIRE_RELEASE(19);
  expectFixedOn("19");
}

TEST(Flow, AllowsForSharesThatLLVMRoundsToZero) {
  Answer Result = checkRegression("shared-probe-rounding");
  EXPECT_EQ(Result.Status, 0) << Result.Out << Result.Errors;
}

TEST(Flow, DoesNotGuessTheLineOfACallProbe) {
  Answer Result = checkRegression("stray-probe-discriminator");
  EXPECT_EQ(Result.Status, 0) << Result.Out << Result.Errors;
}

TEST(TrueCounts, AnUnlikelyEdgeWithALargeCountHasNotWrapped) {
  Answer Result = checkRegression("large-unlikely-edge");
  EXPECT_EQ(Result.Status, 0) << Result.Out;
  EXPECT_EQ(Result.signatures("notice"), Strings{"true-counts/unlikely-edge"});
}

TEST(TrueCounts, HeuristicsAreNotices) {
  for (StringRef Name : {"self-loop", "equivalence-class"}) {
    Answer Result = checkRegression(Name);
    EXPECT_EQ(Result.Status, 0);
    EXPECT_EQ(Result.signatures("notice"), Strings{cat("true-counts/", Name)});
  }
}

TEST(TrueCounts, LargeCountsBreakTwoOracles) {
  EXPECT_EQ(checkRegression("large-counts").signatures(),
            (Strings{"true-counts/call-count-wraps",
                     "same-profile/scaled-counts/call-count-wraps"}));
}

TEST(TrueCounts, BranchWeightsWrapOnLLVM16) {
  REQUIRE_RELEASE(16);
  Strings Signatures = checkRegression("large-counts", "16").signatures();
  ASSERT_FALSE(Signatures.empty());
  EXPECT_EQ(Signatures[0], "true-counts/branch-weight-wraps");
}

TEST(Flow, AContextWithoutARecordAddsNothingToAnIndirectCall) {
  Answer Result = miscountSays(
      {"check", sourcePath("corpus/regressions/context-without-record"),
       "--oracle", "flow", "--json"});
  EXPECT_EQ(Result.signatures(), Strings{});
  EXPECT_TRUE(StringRef(Result.Out).contains("\"holds\"")) << Result.Out;
}

TEST(TrueCounts, AContextWithoutARecordIsNotPromoted) {
  Answer Result =
      miscountSays({"check", sourcePath("corpus/regressions/below-no-record"),
                    "--oracle", "true-counts", "--json"});
  EXPECT_EQ(Result.signatures(), Strings{});
  EXPECT_TRUE(StringRef(Result.Out).contains("\"holds\"")) << Result.Out;
}

TEST(TrueCounts, AContextUnderAnotherDebugNameIsUndecided) {
  Answer Result =
      miscountSays({"check", sourcePath("corpus/regressions/other-debug-name"),
                    "--oracle", "true-counts", "--json"});
  EXPECT_EQ(Result.signatures(), Strings{});
  EXPECT_EQ(Result.Status, 2) << Result.Out;
}

TEST(CountsConserved, AnUncalledLocalFunctionMayBeEmptied) {
  Answer Result =
      miscountSays({"check", sourcePath("corpus/regressions/uncalled-local"),
                    "--oracle", "counts-conserved", "--json"});
  EXPECT_EQ(Result.signatures(), Strings{});
}

TEST(TrueCounts, ATargetIsSoleIfTheMatcherSeesNoOther) {
  Answer Result =
      miscountSays({"check", sourcePath("corpus/regressions/sole-target-read"),
                    "--oracle", "true-counts", "--json"});
  EXPECT_EQ(Result.signatures(),
            Strings{"true-counts/staleness-reported/sole-target"});
}

TEST(ProbeIdentity, FiresOnWhatClangEmitsForMergedProbes) {
  auto Clang = llvm::sys::findProgramByName("clang-" + Stock);
  ASSERT_TRUE(bool(Clang));
  ScratchFolder Folder;
  std::string Stem = sourcePath("corpus/regressions/merged-probes");
  ASSERT_EQ(llvm::sys::ExecuteAndWait(
                *Clang, {*Clang, "-O2", "-gline-tables-only",
                         "-fpseudo-probe-for-profiling",
                         cat("-fprofile-sample-use=", Stem, ".prof"), "-S",
                         "-emit-llvm", Stem + ".c", "-o", Folder / "a.ll"}),
            0);
  EXPECT_EQ(miscountSays({"check", Folder / "a.ll", "--profile", Stem + ".prof",
                          "--json"})
                .signatures(),
            Strings{"probe-identity/factor-shared"});
}

} // namespace

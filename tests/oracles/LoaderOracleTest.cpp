// The oracles of ir-loader, mir-loader and probes: they fire on real bugs, stay
// quiet on correct LLVM, and generation reaches them.
#include "BuildConfig.h"
#include "oracles/known/KnownBugs.h"
#include "tests/Support.h"
#include "llvm/Support/Program.h"

using namespace miscount;
using namespace miscount::test;

namespace {

using Strings = std::vector<std::string>;

void expectReach(Target T, unsigned Cases,
                 std::map<std::string, unsigned> LeastPercent) {
  Tally Done = judgeGeneratedCases(T, Cases);
  for (const Oracle *Judge : allOracles()) {
    if (!llvm::is_contained(Judge->Targets, T))
      continue;
    std::string Name = Judge->Name.str();
    uint64_t Percent = Done.Applied[Name] * 100 / Done.Cases;
    std::cout << Name << " applies to " << Percent << "%\n";
    EXPECT_GE(Percent, std::max(10u, LeastPercent[Name])) << Name;
  }
}

TEST(Reach, IRLoader) {
  expectReach(Target::IRLoader, 600, {{"merge-once", 25}, {"true-counts", 50}});
}

TEST(Reach, MIRLoader) {
  expectReach(Target::MIRLoader, 400,
              {{"stray-base-counter", 25}, {"true-counts", 50}});
}

TEST(Reach, Probes) { expectReach(Target::Probes, 200, {}); }

Answer checkRegression(StringRef Name, StringRef LLVM = "") {
  std::string Stem = sourcePath(cat("corpus/regressions/", Name));
  return miscountSays({"check", Stem + ".ll", "--profile", Stem + ".prof",
                       "--json", "--llvm", LLVM.str()});
}

TEST(MergeOnce, FiresOnLLVM11) {
  REQUIRE_RELEASE(11);
  Answer Said = checkRegression("merged-twice", "11");
  EXPECT_EQ(Said.Status, 1);
  EXPECT_EQ(Said.signatures()[0], "merge-once/callee-depends-on-copies");
  EXPECT_NE(Said.Out.find("expected: 101, as with one copy"),
            std::string::npos);
  EXPECT_NE(Said.Out.find("actual:   301"), std::string::npos);
}

TEST(StrayBaseCounter, FiresOnLLVM16) {
  REQUIRE_RELEASE(16);
  Answer Said = checkRegression("stray-base-counter", "16");
  EXPECT_EQ(Said.signatures(),
            Strings{"stray-base-counter/probability-changed"});
  EXPECT_NE(Said.Out.find("20.00% : 80.00%"), std::string::npos);
}

TEST(FixedBugs, AreQuietOnTheLinkedLLVMAndOn22) {
  REQUIRE_RELEASE(22);
  for (StringRef Name : {"merged-twice", "stray-base-counter"})
    for (StringRef LLVM : {"", "22"})
      EXPECT_EQ(checkRegression(Name, LLVM).Status, 0) << Name.str();
}

TEST(TrueCounts, HeuristicsAreNotices) {
  for (StringRef Name : {"self-loop", "equivalence-class"}) {
    Answer Said = checkRegression(Name);
    EXPECT_EQ(Said.Status, 0);
    EXPECT_EQ(Said.signatures("notice"), Strings{cat("true-counts/", Name)});
  }
}

TEST(TrueCounts, LargeCountsBreakTwoOracles) {
  EXPECT_EQ(checkRegression("large-counts").signatures(),
            (Strings{"true-counts/call-count-wraps",
                     "same-profile/scaled-counts/call-count-wraps"}));
  REQUIRE_RELEASE(16);
  EXPECT_EQ(checkRegression("large-counts", "16").signatures()[0],
            "true-counts/branch-weight-wraps");
}

TEST(ProbeIdentity, FiresOnWhatClangEmitsForMergedProbes) {
  auto Clang = llvm::sys::findProgramByName("clang-19");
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

TEST(KnownBugs, EachStoredCaseStillShowsItsBug) {
  unsigned Linked = makeIsolatedHarness()->Major, Shown = 0;
  for (const KnownBug &Bug : must(loadKnownBugs(corpusFolder() + "/bugs"))) {
    std::string LLVM;
    for (unsigned Major : installedReleases())
      if (!Bug.affects(Linked) && Bug.affects(Major))
        LLVM = cat(Major);
    bool HasAssertions =
        LLVM.empty() &&
        (MISCOUNT_STOCK_ASSERTIONS ||
         (!Bug.IsOutsideFilesUnderTest && MISCOUNT_RECOMPILED_FILES != 0));
    if ((LLVM.empty() && !Bug.affects(Linked)) ||
        (Bug.NeedsAssertions && !HasAssertions))
      continue;
    // What undefined behaviour does varies, so only sanitizers are sure of it.
    if (Bug.IsMemoryError && !(MISCOUNT_ASAN && MISCOUNT_UBSAN))
      continue;
    Answer Said = miscountSays(
        {"check", Bug.Folder, "--json", "--time-limit", "2", "--llvm", LLVM});
    EXPECT_NE(Said.Out.find(cat("\"known\": \"", Bug.Name, "\"")),
              std::string::npos)
        << Bug.Name << ": " << Said.Out << Said.Errors;
    ++Shown;
  }
  EXPECT_GE(Shown, 10u);
}

TEST(KnownBugs, DoNotHideOthersOfTheirOracle) {
  std::vector<KnownBug> Bugs = must(knownBugsOf(19));
  Finding Found{Finding::Bug, "entry-count", "profi", "", {}, "true-counts"};
  Found.Evidence.Run.Profile = "f:100:100\n 1: 100\n";
  EXPECT_FALSE(matchKnownBug(Bugs, Found));
  Found.Evidence.Run.Profile = "f:100:100\n 1: 9000000000000000\n";
  ASSERT_TRUE(matchKnownBug(Bugs, Found));
  EXPECT_EQ(matchKnownBug(Bugs, Found)->Name, "profi-capacity");

  // A bug that a release has fixed is new if it comes back.
  Found = {Finding::Bug, "branch-weight-wraps", "", "", {}, "true-counts"};
  EXPECT_FALSE(matchKnownBug(Bugs, Found));
  EXPECT_TRUE(matchKnownBug(must(knownBugsOf(18)), Found));
}

} // namespace

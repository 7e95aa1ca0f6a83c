// Each known bug's stored case still shows it, on an LLVM that has the bug.
#include "BuildConfig.h"
#include "cli/bugs/BugDescription.h"
#include "tests/Support.h"

using namespace miscount;
using namespace miscount::test;

namespace {

using Strings = std::vector<std::string>;

std::vector<KnownBug> shippedBugs() {
  return must(loadKnownBugs(sourcePath("corpus/bugs")));
}

/// What undefined behaviour does varies, so only sanitizers are sure of it.
bool needsSanitizers(const KnownBug &Bug) {
  // A fix comes with a case that repeats the error until it is sure to show.
  return Bug.IsMemoryError && !(Bug.hasFix() && Bug.isFirstForm());
}

/// Its assertion is in a stock library, where a usual build has none.
bool needsAllAssertions(const KnownBug &Bug) {
  return Bug.NeedsAssertions && Bug.IsOutsideFilesUnderTest;
}

bool isForThisBuild(const KnownBug &Bug) {
  constexpr bool HasSanitizers = MISCOUNT_ASAN & MISCOUNT_UBSAN;
  constexpr bool HasAllAssertions = MISCOUNT_STOCK_ASSERTIONS;
  return (HasSanitizers || !needsSanitizers(Bug)) &&
         (HasAllAssertions || !needsAllAssertions(Bug));
}

Strings namesOfBugs(bool (*IsWanted)(const KnownBug &)) {
  Strings Names;
  for (const KnownBug &Bug : shippedBugs())
    if (IsWanted(Bug))
      Names.push_back(Bug.formName().str());
  return Names;
}

/// The --llvm to replay \p Bug with, which is empty for the linked LLVM.
/// Installed releases have neither assertions nor sanitizers.
std::optional<std::string> llvmThatShows(const KnownBug &Bug) {
  constexpr bool HasAssertions =
      MISCOUNT_STOCK_ASSERTIONS + MISCOUNT_RECOMPILED_FILES > 0;
  if (Bug.affects(makeIsolatedHarness()->Major) &&
      (HasAssertions || !Bug.NeedsAssertions))
    return "";
  if (Bug.NeedsAssertions || Bug.IsMemoryError)
    return std::nullopt;
  std::vector<unsigned> Releases = installedReleases();
  for (unsigned Major : llvm::reverse(Releases))
    // Of the older ones, only 19 has its runner built for the tests.
    if (Bug.affects(Major))
      return Bug.affects(19) ? "19" : cat("tools:", Major);
  return std::nullopt;
}

class KnownBugReplay : public testing::TestWithParam<std::string> {};

TEST_P(KnownBugReplay, ShowsTheBug) {
  KnownBug Bug = must(findKnownBug(GetParam()));
  std::optional<std::string> LLVM = llvmThatShows(Bug);
  if (!LLVM)
    GTEST_SKIP() << "no LLVM here has this bug, which came with " << Bug.First
                 << (Bug.NeedsAssertions ? " and needs assertions" : "");
  Answer Result =
      miscountSays({"check", Bug.Folder, "--json", "--time-limit", "2"}, *LLVM);
  // Only a fix can confirm the name.
  bool IsCured =
      (Bug.hasFix() && !Bug.IsInWriter) || !Bug.affects(MISCOUNT_RELEASE);
  // On the linked LLVM, a form of earlier releases may die of its own bug.
  IsCured &= Bug.affects(MISCOUNT_RELEASE) || !Bug.hasFix();
  auto IsLabelled = [&](StringRef Key) {
    return StringRef(Result.Out)
        .contains(cat("\"", Key, "\": \"", Bug.Name, "\""));
  };
  EXPECT_TRUE(IsLabelled("known") || (!IsCured && IsLabelled("resembles")))
      << "with --llvm '" << *LLVM << "': " << Result.Out << Result.Errors;
}

INSTANTIATE_TEST_SUITE_P(, KnownBugReplay,
                         testing::ValuesIn(namesOfBugs(isForThisBuild)),
                         [](const auto &Info) { return testName(Info.param); });

bool isGoneFromTheLinkedLLVM(const KnownBug &Bug) {
  return !Bug.affects(MISCOUNT_RELEASE) && !Bug.IsMemoryError;
}

class RetiredBug : public testing::TestWithParam<std::string> {};

TEST_P(RetiredBug, DoesNotShowOnTheLinkedLLVM) {
  Answer Result = miscountSays({"check", GetParam(), "--json"});
  EXPECT_EQ(Result.json()["findings"], json::Value(json::Array()))
      << Result.Out << Result.Errors;
}

INSTANTIATE_TEST_SUITE_P(
    , RetiredBug, testing::ValuesIn(namesOfBugs(isGoneFromTheLinkedLLVM)),
    [](const auto &Info) { return testName(Info.param); });

// These have no replay in a usual build, so none may join them unnoticed.
TEST(KnownBugs, OnlyTheseNeedASpecialBuild) {
  EXPECT_EQ(namesOfBugs(needsSanitizers),
            (Strings{"codegenprepare-stale-loops", "unterminated-section",
                     "padded-number-shift", "probe-count-out-of-range",
                     "section-type-range"}));
  EXPECT_EQ(namesOfBugs(needsAllAssertions),
            (Strings{"bottom-up-hazards", "mismatched-contexts",
                     "unhandled-zlib-error"}));
}

TEST(KnownBugs, AFunctionThatLosesItsSamplesPromotesNothing) {
  for (auto [Name, Bug] :
       {std::pair("promotion-lost-to-md5", "md5-unique-names"),
        std::pair("promotion-below-invokes", "inlined-invokes-unvisited")}) {
    Answer Result =
        miscountSays({"check", sourcePath(cat("corpus/regressions/", Name)),
                      "--oracle", "flow", "--json"});
    EXPECT_EQ(Result.signatures(), Strings{"flow/hot-target-unpromoted"});
    EXPECT_TRUE(StringRef(Result.Out).contains(cat("\"known\": \"", Bug, "\"")))
        << Result.Out;
  }
}

TEST(KnownBugs, DoNotHideOthersOfTheirOracle) {
  std::vector<KnownBug> Bugs = must(knownBugsOf(MISCOUNT_RELEASE));
  Finding Found{Finding::Bug, "entry-count", "", "", {}, "true-counts"};
  Found.RightValues = {UINT64_MAX};
  Found.WrongValues = {50};
  Found.Evidence.Run.Profile = "f:100:18446744073709551615\n 1: 100\n";
  EXPECT_FALSE(matchKnownBug(Bugs, Found));
  Found.WrongValues = {0};
  ASSERT_TRUE(matchKnownBug(Bugs, Found));
  EXPECT_EQ(matchKnownBug(Bugs, Found)->Name, "entry-count-wraps");

  // A bug that a release has fixed is new if it comes back.
  Found = {Finding::Bug, "branch-weight-wraps", "", "", {}, "true-counts"};
  Found.RightValues = {UINT32_MAX};
  Found.WrongValues = {0};
  EXPECT_FALSE(matchKnownBug(Bugs, Found));
  EXPECT_TRUE(matchKnownBug(must(knownBugsOf(18)), Found));
}

} // namespace

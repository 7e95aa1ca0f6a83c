// Generation reaches every oracle on each of its targets. A new oracle or
// target is covered without a change here.
#include "tests/Support.h"

using namespace miscount;
using namespace miscount::test;

namespace {

constexpr unsigned UsualLeastPercent = 10;
/// This oracle cannot apply to an installed release.
constexpr StringRef NeedsSource = "occupancy";

struct ReachGoal {
  unsigned Cases = 200;
  /// By oracle, where another share than the usual one is asked of it.
  std::map<std::string, unsigned> LeastPercent;
};

ReachGoal goalOf(Target T) {
  std::map<Target, ReachGoal> Goals = {
      {Target::IRLoader,
       {600, {{"merge-once", 25}, {"true-counts", 50}, {"same-results", 1}}}},
      {Target::Passes, {300, {{"same-results", 6}, {"loaded-counters", 6}}}},
      {Target::MIRLoader,
       {400, {{"stray-base-counter", 25}, {"true-counts", 50}}}},
      {Target::Training, {240, {{"reloaded-profile", 3}}}},
      {Target::ThinLTO, {120, {{"working-set", 80}}}},
      {Target::ProfileIO, {800, {{"round-trip", 70}}}},
      {Target::AMDGPUSched,
       {250,
        {{"cluster-bytes", 50},
         {"cluster-members", 50},
         {"schedule-order", 50},
         {"waits", 25},
         {"sched-groups", 6},
         {"occupancy", 50}}}}};
  return Goals[T];
}

Tally expectReach(Target T, StringRef Release) {
  ReachGoal Goal = goalOf(T);
  if (!Release.empty() && T == Target::AMDGPUSched)
    Goal.LeastPercent[NeedsSource.str()] = 0;
  Tally Totals = judgeGeneratedCases(T, Goal.Cases, Release);
  // The others were refused, or skipped for a known hang or memory error.
  EXPECT_GE(Totals.Cases, Goal.Cases * 3 / 4);
  unsigned Oracles = 0;
  for (const Oracle *Checker : allOracles()) {
    if (!llvm::is_contained(Checker->Targets, T))
      continue;
    ++Oracles;
    std::string Name = Checker->Name.str();
    uint64_t Percent =
        Totals.Applied[Name] * 100 / std::max<uint64_t>(Totals.Cases, 1);
    std::cout << Name << " applies to " << Percent << "%\n";
    EXPECT_GE(
        Percent,
        Goal.LeastPercent.try_emplace(Name, UsualLeastPercent).first->second)
        << Name;
    Goal.LeastPercent.erase(Name);
  }
  EXPECT_GT(Oracles, 0u);
  for (const auto &[Name, Percent] : Goal.LeastPercent)
    ADD_FAILURE() << Name << " is no oracle of this target";
  return Totals;
}

class OracleReach : public testing::TestWithParam<Target> {};

TEST_P(OracleReach, EachApplies) { expectReach(GetParam(), ""); }

TEST_P(OracleReach, EachAppliesAsOftenThroughTheRunnerOf19) {
  REQUIRE_RELEASE(19);
  Tally Linked = judgeGeneratedCases(GetParam(), goalOf(GetParam()).Cases),
        Runner = expectReach(GetParam(), "19");
  for (const auto &[Name, Count] : Linked.Applied) {
    std::cout << Name << ": " << Count << " linked, " << Runner.Applied[Name]
              << " on 19\n";
    // The text of a case decides which costly checks it gets, and it varies
    // with the release.
    if (Name != NeedsSource)
      EXPECT_GE(Runner.Applied[Name] + 3 * std::sqrt(Count), Count) << Name;
  }
}

INSTANTIATE_TEST_SUITE_P(, OracleReach, testing::ValuesIn(AllTargets),
                         [](const auto &Info) {
                           return testName(nameOf(Info.param));
                         });

TEST(Oracles, EachHasATargetToBeReachedOn) {
  ASSERT_FALSE(allOracles().empty());
  for (const Oracle *Checker : allOracles())
    EXPECT_FALSE(Checker->Targets.empty()) << Checker->Name.str();
}

} // namespace

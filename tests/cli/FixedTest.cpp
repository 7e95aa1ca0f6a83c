// --llvm fixed, and the labels that it settles.
#include "harness/Fixed.h"
#include "cli/bugs/BugDescription.h"
#include "tests/Support.h"
#include "verdicts/Labeller.h"

using namespace miscount;
using namespace miscount::test;

namespace {

using Strings = std::vector<std::string>;

bool has(StringRef Text, StringRef Part) { return Text.contains(Part); }

class FixedTest : public testing::TestWithParam<std::string> {
protected:
  void SetUp() override {
    if (Error Problem = findFixedProgram().takeError())
      GTEST_SKIP() << toString(std::move(Problem));
  }

  ScratchFolder Folder;
};

TEST_P(FixedTest, TheStoredCaseShowsNoBug) {
  Answer Result = miscountSays(
      {"check", sourcePath("corpus/bugs/" + GetParam()), "--json"}, "fixed");
  EXPECT_EQ(Result.signatures(), Strings{}) << Result.Out;
  EXPECT_NE(Result.json().getArray("verdicts"), nullptr) << Result.Errors;
}

TEST_P(FixedTest, ItsNameGivesOneWithoutTheFixAndZeroWithIt) {
  Answer Result = miscountSays({"check", GetParam(), "--time-limit", "2"});
  EXPECT_EQ(Result.Status, 1) << Result.Out << Result.Errors;
  Result = miscountSays({"check", GetParam()}, "fixed");
  EXPECT_EQ(Result.Status, 0) << Result.Out << Result.Errors;
}

Strings bugsWithFixes() {
  Strings Names;
  for (const KnownBug &Bug : must(loadKnownBugs(sourcePath("corpus/bugs"))))
    if (Bug.isFirstForm() && Bug.hasFix())
      Names.push_back(Bug.Name);
  return Names;
}

INSTANTIATE_TEST_SUITE_P(, FixedTest, testing::ValuesIn(bugsWithFixes()),
                         [](const auto &Info) { return testName(Info.param); });

class FixedLLVM : public FixedTest {};

TEST_F(FixedLLVM, MutesNoBugThatItHasTheFixOf) {
  std::unique_ptr<Harness> LLVM = must(openHarness("fixed"));
  EXPECT_EQ(fixesIn(*LLVM), bugsWithFixes());
  for (const KnownBug &Bug : must(knownBugsOf(*LLVM)))
    EXPECT_FALSE(Bug.hasFix()) << Bug.Name;
}

// In each, a fix gives a right result that stock LLVM does not come to.
TEST_F(FixedLLVM, RaisesNoAlarmWhereAFixLeadsToAnotherResult) {
  for (StringRef Name : {"only-zero-targets", "promoted-by-profile-name",
                         "share-of-zero", "split-chain-into-select",
                         "threaded-one-of-two-cases", "unjoined-island"}) {
    Answer Result = miscountSays(
        {"check", sourcePath(cat("corpus/regressions/", Name)), "--json"},
        "fixed");
    EXPECT_EQ(Result.signatures(), Strings{}) << Name.str();
    EXPECT_PRED2(has, Result.Out, "\"holds\"");
  }
}

// The fix of sched-barrier-drops-order must not add an edge against a
// cluster's.
TEST_F(FixedLLVM, SchedulesClustersAfterABarrierInAHugeRegion) {
  Answer Result = miscountSays(
      {"check", sourcePath("corpus/regressions/huge-region-clusters")},
      "fixed");
  EXPECT_EQ(Result.Status, 0) << Result.Out;
  EXPECT_PRED2(has, Result.Out, "schedule-order       holds");
}

TEST_F(FixedLLVM, IsFuzzedInProcessWithCoverage) {
  Answer Result = miscountSays({"fuzz", "profile-io", "--cases", "300",
                                "--seed", "1", "-o", Folder.path()},
                               "fixed");
  EXPECT_EQ(Result.Status, 0) << Result.Out << Result.Errors;
  EXPECT_PRED2(has, Result.Out, "(linked, with ");
}

TEST_F(FixedLLVM, IsWhereBisectAndDiffSeeABugEnd) {
  Answer Result = miscountSays(
      {"bisect", "call-count-wraps", "--llvm", Stock, "--llvm", "fixed"});
  EXPECT_PRED2(has, Result.Out, "fixed in fixed");
  Result = miscountSays({"diff", sourcePath("corpus/bugs/call-count-wraps"),
                         "--llvm", "fixed", "-o", Folder.path()});
  EXPECT_EQ(Result.Status, 1) << Result.Out << Result.Errors;
  EXPECT_PRED2(has, Result.Out, "call-count");
}

// A bug with a fix claims a failure that this fix leaves alone, just as one
// with too wide a signature would.
TEST_F(FixedLLVM, TakesTheLabelFromAFindingThatTheFixDoesNotCure) {
  std::unique_ptr<Harness> LLVM = makeIsolatedHarness();
  std::unique_ptr<Labeller> Labels = must(Labeller::open(*LLVM, {}));
  Case C = must(loadCase(sourcePath("corpus/bugs/rotate-second-exit")));
  Session S(*LLVM);
  OracleSettings Settings{{"counts-conserved"}};
  Finding Found = must(evaluate(C, S, Settings)).findings().at(0);
  KnownBug Wide = must(findKnownBug("three-way-last-case"));
  Wide.Signatures = {Found.signature()};
  Wide.Traits.clear();
  Labels->Bugs = {Wide};
  EXPECT_EQ(Labels->byShape(Found).Name, Wide.Name);
  EXPECT_TRUE(CaseLabeller(*Labels, C, Settings).label(Found).isNew());
}

} // namespace

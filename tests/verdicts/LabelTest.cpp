// A finding is known by experiment, and a shape says only what it resembles.
#include "harness/Fixed.h"
#include "tests/verdicts/Sources.h"
#include "verdicts/known/KnownBugs.h"

using namespace miscount;
using namespace miscount::test;

namespace {

/// Such as "fix call-count-wraps", "shape NAME" or "new", for each finding.
Strings labelsIn(const Answer &Reply, StringRef Kind = "bug") {
  std::set<std::string> Labels;
  for (const json::Object &Found : findingsIn(Reply, Kind))
    Labels.insert(
        Found.getBoolean("new") == true ? "new"
        : Found.get("known")
            ? cat(*Found.getString("known_by"), " ", *Found.getString("known"))
            : cat("shape ", *Found.getString("resembles")));
  return {Labels.begin(), Labels.end()};
}

class ByExperiment : public SourceTest {
protected:
  void SetUp() override {
    if (Error Problem = findFixedProgram().takeError())
      GTEST_SKIP() << toString(std::move(Problem));
  }

  static Answer checkCase(StringRef Bug, StringRef LLVM, Strings More = {}) {
    More.insert(More.begin(), {"check", sourcePath(cat("corpus/bugs/", Bug)),
                               "--json", "--fail-on=new"});
    return miscountSays(More, LLVM);
  }
  /// An opt that makes \p Change, a command of sed, in all that it prints.
  static std::string spoiling(StringRef Change) {
    return cat("set -o pipefail; " MISCOUNT_LLVM_TOOLS
               "/opt \"$@\" 2>&1 | sed -E '",
               Change, "' >&2 && sed -i -E '", Change, "' \"${@: -1}\"; exit");
  }
};

TEST_F(ByExperiment, AFixMakesAFindingKnown) {
  for (StringRef LLVM : {StringRef(), StringRef(Stock)})
    EXPECT_EQ(labelsIn(checkCase("three-way-last-case", LLVM)),
              Strings{"fix three-way-last-case"});
}

TEST_F(ByExperiment, SoDoesTheFixOfALaterRelease) {
  REQUIRE_RELEASE(18);
  EXPECT_EQ(labelsIn(checkCase("rotated-weight-wraps", "18")),
            Strings{"fix rotated-weight-wraps"});
}

TEST_F(ByExperiment, WithoutAFixItOnlyResemblesAndPassesOnARelease) {
  Answer Reply = checkCase("rotate-second-exit", "");
  EXPECT_EQ(labelsIn(Reply), Strings{"shape rotate-second-exit"});
  EXPECT_EQ(Reply.Status, 0);
}

TEST_F(ByExperiment, NoFixIsAskedToMendWhatAnEarlierRunSpoiled) {
  EXPECT_EQ(labelsIn(checkCase("../regressions/probe-sunk-before", "")),
            Strings{"shape probe-id-phi"});
}

TEST_F(ByExperiment, OnAnotherLLVMTheBaselineHasToHaveIt) {
  WrappedLLVM Unchanged("opt", ":");
  Answer Reply = checkCase("rotate-second-exit", Unchanged.path());
  EXPECT_EQ(labelsIn(Reply), Strings{"baseline rotate-second-exit"});
  EXPECT_EQ(Reply.Status, 0);
  // The fixed LLVM does not have it, as if the user's change had brought it.
  Reply = checkCase("three-way-last-case", Unchanged.path(),
                    {"--baseline", "fixed"});
  EXPECT_EQ(labelsIn(Reply), Strings{"new"});
  EXPECT_EQ(Reply.Status, 1);
}

TEST_F(ByExperiment, AnotherWrongValueAtThePlaceOfAKnownBugIsNew) {
  WrappedLLVM Changed("opt", spoiling("s/i32 100, i32 10\\}/i32 100, i32 3}/"));
  Answer Reply = checkCase("three-way-last-case", Changed.path(),
                           {"--oracle=counts-conserved"});
  ASSERT_EQ(labelsIn(Reply), Strings{"new"}) << Reply.Out << Reply.Errors;
  EXPECT_EQ(findingsIn(Reply)[0].getString("resembles"), "three-way-last-case");
  // What the user's own baseline has too needs no entry.
  Reply = checkCase("three-way-last-case", Changed.path(),
                    {"--baseline", Changed.path()});
  EXPECT_EQ(Reply.Status, 0) << Reply.Out;
}

TEST_F(ByExperiment, AFaultWithoutProofIsABugIfTheBaselineLacksIt) {
  std::string IR =
      must(readFile(sourcePath("corpus/bugs/three-way-last-case/input.ll")));
  IR.insert(IR.find("  call void @"),
            "  call void asm sideeffect \"nop\", \"\"()\n");
  Strings Arguments = {"check",           file("a.ll", IR),
                       "--target=passes", "--passes=simplifycfg",
                       "--json",          "--baseline=" + Stock};
  EXPECT_EQ(labelsIn(miscountSays(Arguments)), Strings{});
  Arguments.back() = "--baseline=fixed";
  Answer Reply = miscountSays(Arguments);
  EXPECT_EQ(Reply.signatures(),
            Strings{"counts-conserved/unproven/simplifycfg"});
  EXPECT_EQ(Reply.Status, 1);
  WrappedLLVM Older("opt",
                    "grep -qs asm input.ll && echo 'error: no' && exit 1");
  Arguments.back() = "--baseline=" + Older.path();
  expectEnding(miscountSays(Arguments), 2, "the baseline cannot run");
}

TEST_F(ByExperiment, TheBaselineIsGivenWhatThePassWasGiven) {
  // The baseline has no plugin, and so never comes to this code by itself.
  WrappedLLVM Unchanged("opt", ":");
  Strings Arguments = transformBy("", /*Mends=*/true);
  Arguments.insert(Arguments.begin(),
                   {"check", "--json", "--target=passes",
                    "--passes=invert,function(loop-rotate)",
                    sourcePath("corpus/bugs/rotate-second-exit/input.ll")});
  for (StringRef LLVM : {StringRef(), StringRef(Unchanged.path())})
    EXPECT_EQ(labelsIn(miscountSays(Arguments, LLVM)),
              Strings{"baseline rotate-second-exit"});
}

TEST_F(ByExperiment, AnAcceptedFindingStandsForItsOwnFunction) {
  Strings More = transformBy("invert");
  More.insert(More.end(), {"--fail-on=new", "--out", Folder / "out"});
  ASSERT_EQ(checkSource(More).Status, 1);
  More.end()[-2] = "--known";
  EXPECT_EQ(checkSource(More).Status, 0);
  Name = "b.c";
  EXPECT_EQ(checkSource(More).Status, 1);
  Name = "a.c";
  replace(Source, "step", "pace");
  replace(Samples, "step", "pace");
  EXPECT_EQ(checkSource(More).Status, 1);
}

TEST_F(ByExperiment, ACampaignCountsWhatOnlyResemblesApart) {
  json::Object All =
      miscountSays({"fuzz", "passes", "--cases=15", "--seed=1", "--time=3m",
                    "--json", "--out", Folder / "out"})
          .json();
  int64_t Confirmed = 0;
  for (const json::Value &Met : *All.getArray("known"))
    Confirmed += *Met.getAsObject()->getInteger("confirmed");
  EXPECT_GT(Confirmed, 0);
  EXPECT_FALSE(All.getArray("resembles")->empty());
}

TEST(KnownBugs, ARequiredWordIsNoPartOfAnother) {
  KnownBug Bug;
  Bug.Requires = {"chr"};
  Job J{Job::Optimize, Job::Plain, {"declare ptr @strchr(ptr, i32)\n"}};
  EXPECT_FALSE(Bug.fits(FailureScope(J)));
  J.Passes = "function(chr)";
  EXPECT_TRUE(Bug.fits(FailureScope(J)));
}

} // namespace

// Comparing LLVMs: diff and bisect.
#include "cli/Commands.h"
#include "oracles/diff/Distance.h"
#include "tests/cli/Mishaps.h"

using namespace miscount;
using namespace miscount::test;

namespace {

using Strings = std::vector<std::string>;

Answer onRegression(StringRef Command, StringRef Name, const Strings &Options) {
  std::string Stem = sourcePath(cat("corpus/regressions/", Name));
  Strings Arguments = {Command.str(), Stem + ".ll", "--profile", Stem + ".prof",
                       "--json"};
  llvm::append_range(Arguments, Options);
  return miscountSays(Arguments);
}

json::Object firstOf(const Answer &Result, StringRef List) {
  json::Object Fields = Result.json();
  const json::Array *Items = Fields.getArray(List);
  return Items && !Items->empty() ? *Items->front().getAsObject()
                                  : json::Object();
}

TEST(Bisect, NamesTheReleaseWithTheFix) {
  REQUIRE_RELEASE(11);
  REQUIRE_RELEASE(16);
  Answer Result = onRegression(
      "bisect", "merged-twice",
      {"--oracle=merge-once", "--llvm=11", "--llvm=16", "--llvm=19"});
  EXPECT_EQ(Result.Status, 1) << Result.Errors;
  json::Object Found = firstOf(Result, "findings");
  EXPECT_EQ(Found["fails_on"], json::Value(json::Array{"11"}));
  EXPECT_EQ(Found["fixed_in"], json::Value(json::Array{"16"}));
}

TEST(Bisect, StatusesServeGit) {
  REQUIRE_RELEASE(11);
  REQUIRE_RELEASE(16);
  auto StatusOn = [](const std::string &LLVM) {
    return onRegression("bisect", "stray-base-counter",
                        {"--signature=stray-base-counter/probability-changed",
                         "--llvm", LLVM})
        .Status;
  };
  ScratchFolder FailedBuild;
  EXPECT_EQ(StatusOn("19"), 0);
  EXPECT_EQ(StatusOn("16"), 1);
  EXPECT_EQ(StatusOn("11"), 125);
  EXPECT_EQ(StatusOn(FailedBuild.path()), 125);
  EXPECT_EQ(StatusOn(FailedBuild / "missing"), 125);
}

TEST(Bisect, FallsBackOnTheLitTestWhereOnlyToolsExist) {
  REQUIRE_RELEASE(19);
  Answer Result = miscountSays({"bisect", "sched-barrier-drops-order",
                                "--llvm=tools:19", "--llvm=tools:22"});
  EXPECT_EQ(Result.Status, 1) << Result.Errors;
  for (StringRef Text :
       {"fails its lit test", "passes its lit test", "not in tools:22"})
    EXPECT_TRUE(StringRef(Result.Out).contains(Text)) << Result.Out;
}

TEST(Diff, OnlyARegressionIsABug) {
  REQUIRE_RELEASE(16);
  ScratchFolder Out;
  for (bool IsRegression : {false, true}) {
    Answer Result = onRegression(
        "diff", "stray-base-counter",
        {"--llvm", IsRegression ? "19" : "16", "--llvm",
         IsRegression ? "16" : "19", "--target=mir-loader",
         "--oracle=stray-base-counter", "--reduce-time=1", "-o", Out.path()});
    EXPECT_EQ(Result.Status, IsRegression) << Result.Errors;
    EXPECT_EQ(Result.signatures().size(), IsRegression);
    json::Object Difference = firstOf(Result, "differences");
    EXPECT_EQ(Difference["kind"], "probability");
    EXPECT_EQ(Difference["supports"], IsRegression ? "A" : "B");
  }
}

TEST(Diff, AnLLVMAgreesWithItself) {
  // Side A is this very build, run as any other would be.
  std::string Self = besideProgram("miscount");
  Answer Result = miscountSays({"diff", "--llvm", Self, "--llvm", Self,
                                "--cases=12", "--seed=1", "--json"});
  EXPECT_EQ(Result.Status, 0) << Result.Errors;
  EXPECT_GE(Result.json().getInteger("cases"), 8);
  EXPECT_EQ(Result.json()["differences"], json::Value(json::Array()))
      << Result.Out;
}

TEST(Diff, ADifferenceThatNoOracleJudgesIsNoBug) {
  REQUIRE_RELEASE(16);
  ScratchFolder Out;
  Answer Result =
      onRegression("diff", "large-counts",
                   {"--llvm=16", "--target=ir-loader", "--oracle=crash",
                    "--reduce-time=1", "-o", Out.path()});
  EXPECT_EQ(Result.Status, 0) << Result.Errors;
  json::Object Difference = firstOf(Result, "differences");
  EXPECT_EQ(Difference["kind"], "branch-weight");
  EXPECT_EQ(Difference["supports"], "neither");
  EXPECT_EQ(Difference["first_pass"], "SampleProfileLoaderPass");
  EXPECT_EQ(Difference["rounding"], false);

  std::vector<std::string> Outputs;
  for (StringRef Name : {"a", "b"}) {
    const json::Object &Side = *Difference.getObject(Name);
    EXPECT_FALSE(Side.getArray("commands")->empty());
    std::string Path = Side.getString("output")->str();
    Outputs.push_back(must(readFile(Path)));
    // The saved commands give the saved result.
    EXPECT_EQ(shellSays(cat("'", *Side.getString("script"), "'")).Status, 0);
    EXPECT_EQ(must(readFile(Path)), Outputs.back());
  }
  EXPECT_NE(Outputs[0], Outputs[1]);
}

TEST(Diff, NamesTheMachinePassAtWhichTheSidesPart) {
  REQUIRE_RELEASE(19);
  ScratchFolder Out;
  Answer Result = miscountSays(
      {"diff", "--llvm=19", "--llvm=22", "--json", "--reduce-time=1", "-o",
       Out.path(), sourcePath("corpus/bugs/sched-barrier-drops-order")});
  json::Object Difference = firstOf(Result, "differences");
  EXPECT_EQ(Difference["supports"], "B") << Result.Out << Result.Errors;
  EXPECT_TRUE(Difference.getString("first_pass")
                  .value_or("")
                  .contains("machine-scheduler"))
      << Result.Out;
}

TEST(Diff, TellsRoundingFromALargeChange) {
  auto Between = [](StringRef Kind, std::vector<uint64_t> A,
                    std::vector<uint64_t> B) {
    return distanceBetween({Kind, "", "a", "", std::move(A)},
                           {Kind, "", "b", "", std::move(B)});
  };
  EXPECT_TRUE(Between("branch-weight", {0, 100}, {1, 100}).IsRounding);
  EXPECT_TRUE(Between("entry-count", {1000000}, {1000400}).IsRounding);
  EXPECT_FALSE(Between("branch-weight", {70, 30}, {30, 70}).IsRounding);
  EXPECT_FALSE(Between("registers", {24}, {25}).IsRounding);
  EXPECT_DOUBLE_EQ(Between("entry-count", {100}, {25}).Share, 0.75);
  EXPECT_DOUBLE_EQ(
      distanceBetween({"probes", "", "a, b, c, d"}, {"probes", "", "a, c, d"})
          .Share,
      0.25);
}

} // namespace

// A run that checked nothing, or could not tell, never ends with status 0.
#include "fuzzers/worker/Pending.h"
#include "tests/cli/Mishaps.h"
#include "llvm/Support/FileSystem.h"

using namespace miscount;
using namespace miscount::test;

namespace {

class Unchecked : public testing::Test {
protected:
  Answer fuzz(std::vector<std::string> More = {}) const {
    More.insert(More.begin(),
                {"fuzz", "ir-loader", "--no-corpus", "--time", "0.5s", "--seed",
                 "1", "--reduce-time", "0.01", "--out", Out});
    return miscountSays(More);
  }
  Answer report() const { return miscountSays({"report", Out, "--no-bisect"}); }

  ScratchFolder Folder;
  std::string Out = Folder / "run", Finding = Out + "/findings/saved";
};

TEST_F(Unchecked, ABrokenOptIsNamed) {
  saveRealFinding(Finding);
  for (auto [Script, Cause] :
       {std::pair("exit 127", "exits with 127"),
        {"echo junk; exit 0", "writes no output"},
        {"echo junk; exit 1", "trivial input: junk"},
        {"echo junk >\"${@: -1}\"; exit 0", "its output is junk"},
        {"while :; do :; done", "it hangs"}}) {
    WrappedLLVM LLVM("opt", Script);
    expectEnding(fuzz({"--llvm", LLVM.path()}), 2, Cause);
    if (StringRef(Cause) == "it hangs")
      continue;
    expectEnding(miscountSays({"check", Finding, "--llvm", LLVM.path()}), 2,
                 Cause);
    expectEnding(miscountSays({"bisect", Finding, "--llvm", LLVM.path()}), 125,
                 Cause);
  }
}

TEST_F(Unchecked, ABrokenLlcIsNoCrashOfLLVM) {
  WrappedLLVM LLVM("llc", "kill -SEGV $$");
  expectEnding(miscountSays({"fuzz", "amdgpu-sched", "--llvm", LLVM.path(),
                             "--out", Out}),
               2, "llc' does not work even on a trivial input");
  EXPECT_TRUE(listFolder(Out + "/findings").empty());
  expectEnding(report(), 2, "llc' does not work");
}

TEST_F(Unchecked, AnLLVMThatRefusesEveryCaseIsNoPass) {
  WrappedLLVM LLVM(
      "opt",
      "grep -q trivial input.ll || { echo 'error: not today'; exit 1; }");
  expectEnding(fuzz({"--llvm", LLVM.path()}), 2,
               "LLVM refused every case of ir-loader: error: not today");
  expectEnding(report(), 2, "LLVM refused every case");
}

TEST_F(Unchecked, AResumedBugThatCannotBeReplayedIsNotGone) {
  saveRealFinding(Finding);
  must(writeFile(Finding + "/input.ll", "define void @cut("));
  Answer Reply = fuzz();
  expectEnding(Reply, 2, "cannot tell whether the bug");
  EXPECT_FALSE(StringRef(Reply.Out).contains("does not reproduce"));
  expectEnding(report(), 2, "cannot tell whether the bug");
  EXPECT_TRUE(
      StringRef(must(readFile(Out + "/junit.xml"))).contains("errors=\"1\""));
}

TEST_F(Unchecked, AResumedBugThatPassesIsGone) {
  saveRealFinding(Finding);
  must(writeFile(Finding + "/input.prof",
                 "f:300:99\n 1: 100\n 2: 90\n 3: 10\n 4: 100\n"));
  expectEnding(fuzz(), 0, "it does not reproduce now");
  EXPECT_EQ(report().Status, 0);
}

TEST_F(Unchecked, AFindingThatCannotBeReadIsNoPass) {
  ASSERT_EQ(fuzz().Status, 0);
  saveRealFinding(Finding);
  for (auto [Contents, Cause] :
       {std::pair("{\"format\": 1, \"sig", "is not JSON"),
        {"{\"format\": 2}", "newer miscount"},
        {"{\"format\": 1}", "no signature"}}) {
    must(writeFile(Finding + "/finding.json", Contents));
    expectEnding(report(), 2, Cause);
    expectEnding(fuzz(), 2, Cause);
  }
}

TEST_F(Unchecked, AnOracleThatWasNamedHasToApply) {
  // llc does not show its clusters.
  expectEnding(miscountSays({"fuzz", "--llvm", StockTools, "--oracle",
                             "cluster-bytes", "--cases", "2", "--out", Out}),
               2, "the oracle cluster-bytes never applied");
  expectEnding(report(), 2, "cluster-bytes");
  expectEnding(miscountSays({"diff", "--llvm", StockTools, "--llvm", Stock,
                             "--oracle", "cluster-bytes", "--cases", "2"}),
               2, "the oracle cluster-bytes applied to no case");
}

TEST_F(Unchecked, EveryTargetGetsACaseHoweverShortTheTime) {
  Answer Reply = miscountSays(
      {"fuzz", "--time", "0.01s", "--no-corpus", "--json", "--out", Out});
  ASSERT_EQ(Reply.Status, 0) << Reply.Errors;
  json::Object Fields = Reply.json();
  for (Target T : AllTargets)
    EXPECT_GT(
        Fields.getObject("targets")->getObject(nameOf(T))->getInteger("cases"),
        0);
}

TEST_F(Unchecked, ValuesThatWouldCheckSomethingElseAreRefused) {
  std::string Module = sourcePath("corpus/regressions/large-counts.ll");
  for (const char *Option : {"--profile", "--llvm", "--target", "--remapping"})
    expectEnding(miscountSays({"check", Module, Option, ""}), 2,
                 cat(Option, ": the value is empty"));
  expectEnding(fuzz({"--llvm", ""}), 2, "--llvm: the value is empty");
  expectEnding(fuzz({"--cases", "0"}), 2, "--cases: it must be at least 1");
  expectEnding(miscountSays({"diff", "--llvm", Stock, "--cases", "0"}), 2,
               "--cases: it must be at least 1");
  saveRealFinding(Finding);
  for (const char *Command : {"bisect", "reduce"})
    expectEnding(miscountSays({Command, Finding, "--signature",
                               "true-counts/call-count-warps"}),
                 2, "names no rule of true-counts");
}

TEST_F(Unchecked, AFewInputsOfEachKnownBugAreKept) {
  json::Object Fields =
      miscountSays({"fuzz", "ir-loader", "--no-corpus", "--cases", "300",
                    "--seed", "1", "--reduce-time", "0.01", "--json", "--out",
                    Out})
          .json();
  ASSERT_FALSE(Fields.getArray("known")->empty());
  for (const json::Value &Met : *Fields.getArray("known")) {
    const json::Array &Inputs = *Met.getAsObject()->getArray("inputs");
    ASSERT_FALSE(Inputs.empty());
    EXPECT_LE(Inputs.size(), InputsForKnownBug);
  }
  const json::Object &First = *Fields.getArray("known")->front().getAsObject();
  expectEnding(
      miscountSays(
          {"check", First.getArray("inputs")->front().getAsString()->str()}),
      1, cat("known as ", *First.getString("name")));
}

} // namespace

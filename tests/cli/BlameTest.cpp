// Trouble of ours or of the machine is never laid at LLVM's door.
#include "harness/tools/Script.h"
#include "reducers/Search.h"
#include "tests/cli/Mishaps.h"
#include "llvm/Support/FileSystem.h"
#include <sys/mount.h>

using namespace miscount;
using namespace miscount::test;

namespace {

class Blame : public testing::Test {
protected:
  ScratchFolder Folder;
  std::string Finding = saveRealFinding(Folder / "finding");
};

TEST_F(Blame, AFullTemporaryFolderIsNoCrash) {
  std::string Small = Folder / "small";
  llvm::sys::fs::create_directory(Small);
  // The inputs fit, and opt's output does not.
  if (unshare(CLONE_NEWNS) ||
      mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr) ||
      mount("tmpfs", Small.c_str(), "tmpfs", 0, "size=4k"))
    GTEST_SKIP() << "mounting a small disk needs root";
  for (const std::string &Temporary : {Small, Folder / "missing"})
    for (auto [Command, Status] : {std::pair("check", 2), {"bisect", 125}})
      expectEnding(
          shellSays(cat("TMPDIR=", shellQuote(Temporary), " $miscount ",
                        Command, " --llvm ", Stock, " ", shellQuote(Finding))),
          Status, "temporary folder");
  umount(Small.c_str());
}

TEST_F(Blame, OurOwnTraceRunningOutOfTimeIsNoHang) {
  WrappedLLVM LLVM("opt",
                   "[[ $* != *-print-changed* ]] || while :; do :; done");
  Answer Reply =
      miscountSays({"check", sourcePath("corpus/regressions/large-counts.ll"),
                    "--llvm", LLVM.path(), "--time-limit", "1", "--oracle",
                    "probe-identity", "--oracle", "hang"});
  expectEnding(Reply, 0, "bugs 0");
}

TEST_F(Blame, ASlowRunIsNoHangInACampaign) {
  // This opt loads a profile only if it is given 10 seconds for that.
  WrappedLLVM LLVM("opt", "[[ $* != *profile-file* || $(ulimit -t) -ge 10 ]] "
                          "|| while :; do :; done");
  Answer Reply = miscountSays({"fuzz", "ir-loader", "--llvm", LLVM.path(),
                               "--oracle", "hang", "--cases", "1", "--jobs",
                               "1", "--seed", "1", "-o", Folder / "out"});
  expectEnding(Reply, 0, "Did not reproduce:\n  hang/time-out");
}

TEST_F(Blame, ClosedStreamsChangeNoVerdict) {
  for (StringRef Closing : {">&-", "2>&-", "<&- >&- 2>&-"}) {
    EXPECT_EQ(
        shellSays(cat("$miscount check ", shellQuote(Finding), " ", Closing))
            .Status,
        1);
    EXPECT_EQ(shellSays(cat("$miscount check --oracle crash ",
                            shellQuote(Finding), " ", Closing))
                  .Status,
              0);
  }
  expectEnding(shellSays(cat("$miscount check --oracle crash ",
                             shellQuote(Finding), " >/dev/full")),
               2, "cannot write to standard output");
}

TEST_F(Blame, AMissingBuildIsSkipped) {
  expectEnding(
      miscountSays({"bisect", Finding, "--llvm", Folder / "build/bin"}), 125,
      "no LLVM at");
}

TEST_F(Blame, AFailureThatComesAndGoesIsNotCalledFixed) {
  auto CrashesEvery = [&](unsigned Period) {
    std::string Count = shellQuote(Folder / cat("count", Period));
    return cat("if [[ $* == *sample-profile* ]]; then echo >>", Count,
               "; (($(wc -l <", Count, ") % ", Period,
               ")) || kill -SEGV $$; fi");
  };
  WrappedLLVM Often("opt", CrashesEvery(1)), Seldom("opt", CrashesEvery(8));
  Answer Reply = miscountSays(
      {"bisect", Finding, "--signature", "crash/segmentation-fault", "--oracle",
       "crash", "--llvm", Often.path(), "--llvm", Seldom.path(), "--json"});
  ASSERT_EQ(Reply.Status, 1) << Reply.Errors;
  json::Object Fields = Reply.json();
  const json::Object &Found =
      *Fields.getArray("findings")->front().getAsObject();
  EXPECT_EQ(Found.getArray("fails_on")->size(), 2u) << Reply.Out;
}

TEST(Search, ATestThatCrashesOrCannotTellIsOwnedUp) {
  std::vector<std::string> Reasons;
  SearchSettings Settings;
  Settings.OnUndecided = [&](StringRef Reason) {
    Reasons.push_back(Reason.str());
  };
  Search S(
      {},
      [](const Case &, Case &Candidate) -> Expected<bool> {
        if (Candidate.Passes == "crash")
          abort();
        if (Candidate.Passes == "trouble")
          return failure("no room");
        return false;
      },
      Settings);
  for (const char *Passes : {"crash", "trouble", "sound"}) {
    Case Candidate;
    Candidate.Passes = Passes;
    EXPECT_FALSE(S.offer(Candidate));
  }
  EXPECT_EQ(Reasons, (std::vector<std::string>{"", "no room"}));
}

} // namespace

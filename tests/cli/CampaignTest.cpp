// Campaigns: resuming, surviving mishaps, and both engines.
#include "cli/campaign/Record.h"
#include "cli/campaign/WorkerProcess.h"
#include "fuzzers/generators/Generator.h"
#include "fuzzers/worker/Pending.h"
#include "support/Process.h"
#include "tests/Support.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include <csignal>
#include <sys/mount.h>
#include <sys/stat.h>
#include <thread>

using namespace miscount;
using namespace miscount::test;
namespace fs = llvm::sys::fs;

namespace {

using Strings = std::vector<std::string>;
constexpr StringRef Wraps = "true-counts/call-count-wraps";

void sleepFor(unsigned Milliseconds) {
  std::this_thread::sleep_for(std::chrono::milliseconds(Milliseconds));
}

class Campaigns : public testing::Test {
protected:
  /// Stock LLVM has this bug, and the first few dozen cases meet it.
  Strings arguments(const Strings &More) const {
    Strings All = {"fuzz",        "ir-loader",     "--oracle", "true-counts",
                   "--no-corpus", "--reduce-time", "1s",       "--seed",
                   "1",           "--json",        "--out",    Out};
    llvm::append_range(All, More);
    return All;
  }
  Answer findBug() const {
    return miscountSays(
        arguments({"--no-known", "--stop-on-bug", "--time", "3m"}));
  }

  llvm::sys::ProcessInfo startInBackground(const Strings &More) const {
    Strings All = arguments(More);
    All.insert(All.begin(), besideProgram("miscount"));
    std::vector<StringRef> Words(All.begin(), All.end());
    std::string Printed = Folder / "printed", Errors = Folder / "errors";
    fs::remove(Printed);
    fs::remove(Errors);
    return llvm::sys::ExecuteNoWait(Words[0], Words, std::nullopt,
                                    {{""}, {Printed}, {Errors}});
  }
  std::string errors() const {
    return llvm::expectedToOptional(readFile(Folder / "errors")).value_or("");
  }

  /// The processes that have this test's folder in the named file of /proc.
  std::vector<int> processesBy(StringRef File) const {
    std::vector<int> Pids;
    for (const std::string &Process : listFolder("/proc"))
      if (auto Text = llvm::MemoryBuffer::getFileAsStream(Process + "/" + File);
          Text && (*Text)->getBuffer().contains(Folder.path()))
        Pids.push_back(leadingNumber(StringRef(Process).rsplit('/').second));
    return Pids;
  }
  std::vector<int> workers() const { return processesBy("environ"); }
  bool hasStrayProcess() const {
    return !workers().empty() || !processesBy("cmdline").empty();
  }

  void survivesKills(const Strings &Engine, unsigned Kills);

  ScratchFolder Folder;
  std::string Out = Folder / "my campaign 100%";
};

TEST_F(Campaigns, AFindingComesReducedWithItsTest) {
  ASSERT_EQ(findBug().Status, 1);
  std::vector<StoredFinding> Findings = loadFindings(Out).Readable;
  ASSERT_FALSE(Findings.empty());
  for (const StoredFinding &Stored : Findings) {
    EXPECT_TRUE(StringRef(must(readFile(Stored.Path + "/reproducer.ll")))
                    .contains("RUN: opt"));
    std::string Report = must(readFile(Stored.Path + "/report.md"));
    EXPECT_TRUE(StringRef(Report).contains("A fuzzer, miscount, found this"));
    EXPECT_FALSE(StringRef(Report).contains("was not run"));
  }
  EXPECT_FALSE(fs::exists(Out + "/pending"));
}

TEST_F(Campaigns, ResumeWithTheirFindingsAndTotals) {
  Answer First = findBug();
  ASSERT_FALSE(First.signatures().empty()) << First.Errors;
  uint64_t Cases =
      must(CampaignRecord::load(Out)).ByTarget["ir-loader"].Done.Cases;
  Answer Second = miscountSays(arguments({"--no-known", "--cases", "40"}));
  EXPECT_EQ(Second.Status, 1);
  EXPECT_TRUE(StringRef(Second.Errors).contains("resuming"));
  for (const std::string &Signature : First.signatures())
    EXPECT_EQ(llvm::count(Second.signatures(), Signature), 1) << Signature;
  EXPECT_EQ(must(CampaignRecord::load(Out)).ByTarget["ir-loader"].Done.Cases,
            Cases + *Second.json().getInteger("cases"));

  // What has become known no longer fails the run, and stays on disk.
  size_t Saved = loadFindings(Out).Readable.size();
  Answer Third = miscountSays(arguments({"--cases", "40"}));
  EXPECT_EQ(Third.Status, 0) << Third.Out << Third.Errors;
  EXPECT_FALSE(Third.json().getArray("uncounted")->empty());
  EXPECT_GE(loadFindings(Out).Readable.size(), Saved);
}

TEST_F(Campaigns, AWorkerThatGetsNoProcessorForAWhileGoesOn) {
  llvm::sys::ProcessInfo Process =
      startInBackground({"--time", "3m", "--jobs", "1"});
  // Most signals find the worker inside a case, and the others are taken back.
  auto SignalWorkers = [&](int Signal) {
    for (int Pid : workers())
      if (Pid > 0)
        kill(Pid, Signal);
  };
  ASSERT_TRUE(eventually([&] {
    SignalWorkers(SIGSTOP);
    sleepFor(100);
    std::error_code Problem;
    for (fs::recursive_directory_iterator File(Out + "/workers", Problem), End;
         !Problem && File != End; File.increment(Problem))
      if (uint64_t Size = 0; StringRef(File->path()).ends_with("/current") &&
                             !fs::file_size(File->path(), Size) && Size)
        return true;
    SignalWorkers(SIGCONT);
    return false;
  }));
  std::vector<int> Frozen = workers();
  // A case has ten seconds.
  sleepFor(12000);
  EXPECT_EQ(workers(), Frozen);
  SignalWorkers(SIGCONT);
  sleepFor(500);
  kill(Process.Pid, SIGINT);
  llvm::sys::Wait(Process, std::nullopt);
  std::string Printed = must(readFile(Folder / "printed"));
  EXPECT_FALSE(StringRef(Printed).contains(WorkerEnded)) << Printed;
}

/// A shell that begins a case and then runs a script, under short limits.
class ScriptedWorker final : public WorkerProcess {
public:
  ScriptedWorker(Campaign &Fuzzing, StringRef Script, unsigned Wait)
      : WorkerProcess(Fuzzing, Target::IRLoader, 0), Script(Script) {
    CaseSeconds = 1;
    WaitSeconds = Wait;
  }

private:
  Expected<Launch> prepare() override {
    return Launch{"/bin/bash",
                  {"-c", cat("echo input > \"$0/current\"; ", Script), Folder}};
  }
  void measure(TargetProgress &) override {}

  StringRef Script;
};

TEST_F(Campaigns, AStuckWorkerIsEndedAndItsInputKept) {
  Options O;
  O.Out = Out;
  std::unique_ptr<Campaign> Fuzzing = must(Campaign::open(O));
  for (auto [Script, Wait, Why] :
       {std::tuple("while :; do :; done & wait", 600, "timeout"),
        {"while :; do (for i in {1..9999}; do :; done); done", 600, "timeout"},
        {"kill -STOP $$", 2, "blocked"}}) {
    ScriptedWorker Worker(*Fuzzing, Script, Wait);
    must(Worker.start());
    ASSERT_TRUE(eventually([&] { return Worker.poll(); })) << Script;
    must(Worker.finish());
    Strings Pending = Fuzzing->pendingInputs();
    ASSERT_EQ(Pending.size(), 1u);
    EXPECT_EQ(claimOf(Pending[0]), cat(WorkerEnded, ": ", Why));
    EXPECT_EQ(must(readFile(Pending[0])), "input\n");
    fs::remove(Pending[0]);
  }
}

void Campaigns::survivesKills(const Strings &Engine, unsigned Kills) {
  Strings Options = {"--no-known", "--time", "5m", "--jobs", "2"};
  llvm::append_range(Options, Engine);
  Random Rng(1);
  Strings Announced;
  for (unsigned Round = 0; Round < Kills; ++Round) {
    llvm::sys::ProcessInfo Process = startInBackground(Options);
    // The first kill is in the middle of a reduction, and the rest anywhere.
    if (Round == 0)
      ASSERT_TRUE(eventually(
          [&] { return StringRef(errors()).contains("found bug"); }));
    else
      sleepFor(Rng.below(1500));
    kill(Process.Pid, SIGKILL);
    llvm::sys::Wait(Process, std::nullopt);
    std::string Log = errors();
    EXPECT_FALSE(StringRef(Log).contains("miscount: ")) << Log;
    for (StringRef Line : llvm::split(Log, '\n'))
      if (Line.consume_front("found bug "))
        Announced.push_back(Line.str());
    EXPECT_TRUE(eventually([&] { return !hasStrayProcess(); }));
  }
  ASSERT_FALSE(Announced.empty());
  Strings Listed =
      miscountSays(arguments({"--no-known", "--time", "1s"})).signatures();
  for (const std::string &Signature : Announced)
    EXPECT_EQ(llvm::count(Listed, Signature), 1) << Signature;
}

TEST_F(Campaigns, KillsLoseNoFindingAndLeaveNoProcess) {
  survivesKills({}, 20);
}

TEST_F(Campaigns, ASecondIsRefusedAndCtrlCEndsTheFirst) {
  llvm::sys::ProcessInfo First =
      startInBackground({"--no-known", "--time", "5m"});
  ASSERT_TRUE(
      eventually([&] { return StringRef(errors()).contains("found bug"); }));
  Answer Second = miscountSays(arguments({}));
  EXPECT_EQ(Second.Status, 2);
  EXPECT_TRUE(StringRef(Second.Errors).contains("another campaign is running"));
  kill(First.Pid, SIGINT);
  EXPECT_EQ(llvm::sys::Wait(First, 60).ReturnCode, 1);
  EXPECT_FALSE(
      Answer({1, must(readFile(Folder / "printed"))}).signatures().empty());
  EXPECT_FALSE(hasStrayProcess());
}

TEST_F(Campaigns, JunkIsPassedOverAndKept) {
  Random Rng(1);
  std::string Noise(1 << 20, ' ');
  for (char &Byte : Noise)
    Byte = Rng.next();
  for (StringRef Part : {"/corpus/ir-loader/", "/findings/", "/pending/"}) {
    must(writeFile(Out + Part + "noise", Noise));
    must(writeFile(Out + Part + "empty", ""));
    must(writeFile(Out + Part + "folder/notes.txt", "hello"));
  }
  fs::create_link("nowhere", Out + "/corpus/ir-loader/link");
  mkfifo(cat(Out, "/corpus/ir-loader/pipe").c_str(), 0600);
  Answer Result = findBug();
  EXPECT_EQ(Result.Status, 1) << Result.Errors;
  EXPECT_TRUE(StringRef(Result.Errors).contains("warning: skipping"));
  EXPECT_EQ(must(readFile(Out + "/findings/noise")), Noise);
}

TEST_F(Campaigns, AFullDiskEndsThemWithWhatTheyFound) {
  fs::create_directory(Out);
  // Only this process and its children see the small disk.
  if (unshare(CLONE_NEWNS) ||
      mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr) ||
      mount("tmpfs", Out.c_str(), "tmpfs", 0, "size=2m"))
    GTEST_SKIP() << "mounting a small disk needs root";
  Answer Result = miscountSays(arguments({"--no-known", "--time", "5m"}));
  EXPECT_EQ(Result.Status, 2);
  EXPECT_TRUE(StringRef(Result.Errors).contains("No space left"))
      << Result.Errors;
  EXPECT_FALSE(hasStrayProcess());
  ASSERT_EQ(mount(nullptr, Out.c_str(), nullptr, MS_REMOUNT, "size=64m"), 0);
  Answer Later = miscountSays(arguments({"--no-known", "--time", "1s"}));
  // The disk may fill after a notice and before the first bug.
  EXPECT_FALSE(Later.signatures().empty() && Later.signatures("notice").empty())
      << Later.Out;
  for (StringRef Line : llvm::split(Result.Errors, '\n'))
    if (Line.consume_front("found bug "))
      EXPECT_TRUE(llvm::is_contained(Later.signatures(), Line)) << Line.str();
  umount(Out.c_str());
}

TEST_F(Campaigns, WhatDoesNotReproduceIsListedApart) {
  must(addPending(Out + "/pending", "flow/imagined", encode(Model())));
  for (unsigned Run = 0; Run < 2; ++Run) {
    Answer Result = miscountSays(arguments({"--cases", "40"}));
    EXPECT_EQ(Result.Status, 0);
    json::Object Fields = Result.json();
    ASSERT_EQ(Fields.getArray("unconfirmed")->size(), 1u);
    EXPECT_TRUE(StringRef(Result.Out).contains("\"claim\": \"flow/imagined\""));
  }
}

TEST_F(Campaigns, ATeamAddsItsOwnKnownBugs) {
  std::string Stem = sourcePath("corpus/regressions/large-counts");
  Strings Check = {"check", Stem + ".ll", "--profile", Stem + ".prof",
                   "--json"};
  must(writeFile(Folder / "known/ours/bug.json",
                 cat("{\"format\": 1, \"title\": \"t\", \"signatures\": [\"",
                     Wraps, "\"]}\r\n")));
  Check.insert(Check.end(), {"--known", Folder / "known"});
  EXPECT_TRUE(
      StringRef(miscountSays(Check).Out).contains("\"known\": \"ours\""));

  // A saved finding serves as it is, in the workers too.
  Answer Result = miscountSays(
      arguments({"--cases", "1500", "--time", "3m", "--known",
                 sourcePath("tests/frozen/without-record/findings")}));
  EXPECT_TRUE(StringRef(Result.Out)
                  .contains("\"name\": \"true-counts.equivalence-class\""));
  EXPECT_FALSE(llvm::is_contained(Result.signatures("notice"),
                                  "true-counts/equivalence-class"));
  EXPECT_EQ(miscountSays(arguments({"--known", Folder / "none"})).Status, 2);
}

TEST(Causes, JoinFindingsThatShowEachOther) {
  auto Stored = [](StringRef Oracle, Strings Also, StringRef Known = "") {
    StoredFinding Result;
    Result.Found = {Finding::Bug, "rule", "", "", {}, Oracle.str()};
    Result.KnownAs = Known.str();
    Result.AlsoShows = std::move(Also);
    return Result;
  };
  std::vector<StoredFinding> Findings = {
      Stored("a", {}),          Stored("b", {"a/rule"}),
      Stored("c", {}),          Stored("d", {}, "first"),
      Stored("e", {}, "first"), Stored("f", {"d/rule"}, "second")};
  std::vector<size_t> Sizes;
  for (const Cause &Group : groupByCause(Findings))
    Sizes.push_back(Group.size());
  EXPECT_EQ(Sizes, (std::vector<size_t>{2, 1, 2, 1}));

  // One known bug may show as a notice too, which must not stand for it.
  std::vector<StoredFinding> Mixed(2);
  Mixed[0].Found.Kind = Finding::Notice;
  Mixed[0].KnownAs = Mixed[1].KnownAs = "one-bug";
  EXPECT_EQ(groupByCause(Mixed)[0], Cause{&Mixed[1]});
}

#define REQUIRE_AFL()                                                          \
  if (!fs::exists(besideProgram("miscount-afl")))                              \
  GTEST_SKIP() << "this build has no AFL++"

TEST_F(Campaigns, AFLFindsABugAndFillsTheSameCorpus) {
  REQUIRE_AFL();
  Answer Result = miscountSays(arguments(
      {"--engine", "afl", "--no-known", "--stop-on-bug", "--time", "3m"}));
  EXPECT_EQ(Result.Status, 1) << Result.Errors;
  Strings Corpus = listFolder(Out + "/corpus/ir-loader");
  ASSERT_FALSE(Corpus.empty());
  EXPECT_TRUE(hasModelHeader(must(readFile(Corpus[0]))));
  EXPECT_FALSE(hasStrayProcess());
}

TEST_F(Campaigns, KillsLeaveNoProcessOfAFL) {
  REQUIRE_AFL();
  survivesKills({"--engine", "afl"}, 3);
}

TEST_F(Campaigns, AFuzzerAloneAbortsInItsOraclesName) {
  std::string Input = Folder / "input";
  // With no known bugs beside it, the program takes a stock bug for new.
  std::string Program = Folder / "fuzz-ir-loader";
  fs::create_directories(Folder / "miscount-corpus/bugs");
  ASSERT_FALSE(fs::copy_file(besideProgram("fuzz-ir-loader"), Program));
  fs::setPermissions(Program, fs::owner_all);
  ChildResult Child = runProgram(
      Program, {"-seed=1", "-runs=20000", "-exact_artifact_path=" + Input},
      Folder.path(), 120);
  ASSERT_NE(Child.Status, 0);
  Answer Result = miscountSays({"check", Input, "--json"});
  EXPECT_TRUE(llvm::any_of(Result.signatures(), [&](StringRef Signature) {
    return StringRef(Child.Log).contains(cat(Signature, ": "));
  })) << Child.Log;
  EXPECT_TRUE(
      (StringRef(Child.Log).contains("Oracle is violated") &&
       StringRef(Child.Log).contains("\nASSERTION FAILED: FuzzerHash=")) ||
      StringRef(Child.Log).contains("Assertion"))
      << Child.Log;
  // With them it goes on.
  EXPECT_EQ(
      runProgram(besideProgram("fuzz-ir-loader"), {Input}, Folder.path(), 60)
          .Status,
      0);
}

} // namespace

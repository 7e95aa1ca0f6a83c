// The runner of an installed LLVM: that it does what the tools do, and what
// happens when it cannot.
#include "harness/Death.h"
#include "harness/Toolchains.h"
#include "harness/runner/Protocol.h"
#include "harness/tools/Script.h"
#include "support/Archive.h"
#include "support/Forks.h"
#include "tests/cli/Mishaps.h"
#include "verdicts/known/KnownBugs.h"
#include "llvm/Support/FileSystem.h"

using namespace miscount;
using namespace miscount::test;

namespace {

const Job Trivial{
    Job::Optimize, Job::Plain, {"define void @f() {\n  ret void\n}\n"}};

std::string comparable(StringRef Output) {
  // The linker of each side names the modules in its own way.
  if (Output.starts_with("; ModuleID"))
    Output = Output.split('\n').second;
  // LLVM keeps this instruction's default operand in a static, which the first
  // processor in a process sets for all.
  std::string Text;
  for (StringRef Line : llvm::split(Output, '\n'))
    Text +=
        cat(Line.starts_with("\ts_waitcnt_depctr ") ? "depctr" : Line, "\n");
  return Text;
}

std::string loaderSteps(std::vector<MachineStep> Steps) {
  llvm::erase_if(Steps, [](const MachineStep &Step) { return !Step.IsLoader; });
  // The tools print neither of these.
  for (MachineStep &Step : Steps) {
    Step.Before.clear();
    for (auto &Block : Step.After)
      Block.Frequency = 0;
  }
  return pack(Steps);
}

class RunnerAndTools : public testing::TestWithParam<Target> {};

// The six targets make 510 cases.
TEST_P(RunnerAndTools, Agree) {
  REQUIRE_RELEASE(19);
  std::unique_ptr<Harness> Runner = openForFuzzing("19"),
                           Tools = must(openHarness("tools:19"));
  ASSERT_FALSE(Tools->HasRunner);
  std::vector<KnownBug> Bugs = must(knownBugsOf(19));
  unsigned Compared = 0;
  for (uint64_t Seed = 1; Compared < 85; ++Seed) {
    ASSERT_LT(Seed, 200u);
    Session Inside(*Runner), Outside(*Tools);
    avoidKnownBugs(Bugs, Inside);
    Case C = generatedCase(GetParam(), Seed, Inside);
    runTarget(C, Inside);
    // GVN sinking makes probes of which LLVM emits an address as the id.
    if (Inside.HasAvoided || StringRef(C.Passes).contains("gvn-sink"))
      continue;
    ++Compared;
    for (const miscount::Run &Ours : Inside.history()) {
      // The tools can do neither of these.
      if (Ours.Asked.Passes == MergeProbeLocationsPass || Ours.Asked.LastStep)
        continue;
      const Observation &Theirs = Outside.run(Ours.Asked).Seen;
      // Only llc verifies the IR that its own passes leave.
      if (Ours.Asked.Tool == Job::Compile && Ours.finished() &&
          StringRef(Theirs.Log).contains("Running pass 'Module Verifier'"))
        continue;
      SCOPED_TRACE(cat("seed ", Seed, ", passes ", Ours.Asked.Passes));
      ASSERT_EQ(Ours.Seen.Ending, Theirs.Ending) << Ours.Seen.Log << Theirs.Log;
      if (!Ours.finished())
        continue;
      // By a known bug, addresses decide the order of an object's probes.
      if (Ours.Asked.Detail == Job::ObjectFile &&
          StringRef(Theirs.Output).contains(".pseudo_probe")) {
        Job AsText = Ours.Asked;
        AsText.Detail = Job::Plain;
        EXPECT_EQ(Runner->run(AsText).Output, Tools->run(AsText).Output);
        continue;
      }
      EXPECT_EQ(comparable(Ours.Seen.Output), comparable(Theirs.Output));
      // Without optimisation, the tools print no probabilities.
      if (C.Flags.value("O0"))
        continue;
      EXPECT_EQ(loaderSteps(Ours.Seen.MachineSteps),
                loaderSteps(Theirs.MachineSteps));
    }
  }
}

INSTANTIATE_TEST_SUITE_P(, RunnerAndTools, testing::ValuesIn(AllTargets),
                         [](const auto &Info) {
                           return testName(nameOf(Info.param));
                         });

TEST(Runner, OutlivesACrashAndAHang) {
  std::unique_ptr<Harness> LLVM = openForFuzzing(Stock);
  LLVM->TimeLimitSeconds = 1;
  for (auto [Name, Ending] :
       {std::pair("empty-text-context", Observation::Crashed),
        std::pair("invoke-loop", Observation::TimedOut)}) {
    Session S(*LLVM);
    Case C = must(loadCase(sourcePath(cat("corpus/bugs/", Name))));
    EXPECT_EQ(runTarget(C, S).Seen.Ending, Ending) << Name;
    EXPECT_TRUE(LLVM->run(Trivial).finished()) << Name;
  }
}

TEST(Runner, ServesForksAndTheirParent) {
  std::unique_ptr<Harness> LLVM = openForFuzzing(Stock);
  std::string Expected = LLVM->run(Trivial).Output;
  Forks Children(4, [] { return false; });
  while (!Children.full())
    Children.start([&] { return LLVM->run(Trivial).Output; });
  while (!Children.empty())
    EXPECT_EQ(Children.takeOldest(), Expected);
  EXPECT_EQ(LLVM->run(Trivial).Output, Expected);
}

TEST(Runner, LeavesToTheToolsWhatOnlyTheyCanDo) {
  std::unique_ptr<Harness> LLVM = openForFuzzing(Stock);
  Job J = Trivial;
  J.Flags = {"-debug-pass-manager"};
  EXPECT_TRUE(LLVM->knowsOption("debug-pass-manager"));
  EXPECT_TRUE(StringRef(LLVM->run(J).Log).contains("Running pass"));

  J = {Job::Compile, Job::FlowSensitivePasses, Trivial.Modules};
  J.Flags = {"-mtriple=riscv64", "-enable-fs-discriminator"};
  Observation Foreign = LLVM->run(J);
  EXPECT_TRUE(StringRef(Foreign.Output).contains("rv64"));
  EXPECT_TRUE(StringRef(Foreign.WhyUnwatched).contains("back end"));
}

TEST(Runner, ItsBuildEndsWithMiscount) {
  for (StringRef Signal : {"INT", "KILL"}) {
    ScratchFolder Folder;
    // Once CMake has Ninja start this compiler, it tells its id and waits.
    must(writeFile(Folder / "c++",
                   "#!/bin/sh\ncase $* in *cmTC_* | *-MD*)\n"
                   "  echo $$ > \"$MISCOUNT_CACHE/id\"; exec sleep 200\nesac\n"
                   "exec " MISCOUNT_LLVM_TOOLS "/clang++ \"$@\"\n"));
    llvm::sys::fs::setPermissions(Folder / "c++", llvm::sys::fs::owner_all);
    // With job control the shell leaves SIGINT to the program.
    Answer Said = shellSays(
        cat("set -m; cd ", shellQuote(Folder.path()),
            "; MISCOUNT_CACHE=$PWD CXX=$PWD/c++ $miscount check ",
            shellQuote(sourcePath("corpus/regressions/large-counts.ll")),
            " --llvm ", Stock,
            " & while [ ! -s id ] && kill -0 $!; do sleep 0.1; done; kill -",
            Signal, " $!; wait $!; cat id"));
    uint64_t Compiler = leadingNumber(Said.Out);
    ASSERT_NE(Compiler, 0u) << Said.Errors;
    EXPECT_TRUE(eventually([&] {
      return !llvm::sys::fs::exists(cat("/proc/", Compiler));
    })) << Signal.str();
  }
}

TEST(Runner, OfAnotherVersionIsNotUsed) {
  ScratchFolder Folder;
  // It sends a message of five bytes.
  must(writeFile(Folder / "runner",
                 "#!/bin/sh\nprintf '\\5\\0\\0\\0\\0\\0\\0\\0later' >&0\n"));
  llvm::sys::fs::setPermissions(Folder / "runner", llvm::sys::fs::owner_all);
  std::unique_ptr<Harness> LLVM = withRunnerAt(
      Folder / "runner", must(openHarness(StockTools)), Isolation::EachJob);
  EXPECT_FALSE(LLVM->HasRunner);
  EXPECT_TRUE(StringRef(LLVM->WhyNoRunner).contains(runner::ProtocolVersion));
  EXPECT_TRUE(LLVM->run(Trivial).finished());
}

} // namespace

#include "harness/Death.h"
#include "support/Archive.h"
#include "support/Process.h"
#include "support/Random.h"
#include "tests/Support.h"
#include "verdicts/known/KnownBugs.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/xxhash.h"
#include <csignal>
#include <cstring>
#include <numeric>

using namespace miscount;
using namespace miscount::test;

namespace {

TEST(Harness, AThousandMixedCasesLookTheSameInAnyOrder) {
  std::unique_ptr<Harness> LLVM = makeRecoveringHarness();
  std::vector<KnownBug> Bugs = must(knownBugsOf(LLVM->Major));
  unsigned Finished = 0;
  auto Observe = [&](uint64_t Seed) {
    Session S(*LLVM);
    avoidKnownBugs(Bugs, S);
    Target T = AllTargets[Seed % std::size(AllTargets)];
    Case C = generatedCase(T, Seed, S);
    Finished += runTarget(C, S).finished();
    // GVN sinking goes by addresses.
    if (StringRef(C.Passes).contains("gvn-sink"))
      return uint64_t(0);
    std::string Packed;
    for (const miscount::Run &Step : S.history()) {
      // A probe whose id is a phi gets the address of that value as its id.
      if (Step.Asked.Tool == Job::Compile &&
          llvm::Regex("pseudoprobe.i64 -?[0-9]+, i64 %")
              .match(Step.Asked.Modules[0]))
        continue;
      Observation Copy = Step.Seen;
      // A dying run prints addresses, and warnings the path of a file.
      Copy.Log.clear();
      // By a known bug, addresses decide the order of an object's probes.
      if (Step.Asked.Detail == Job::ObjectFile &&
          StringRef(Copy.Output).contains(".pseudo_probe"))
        Copy.Output.clear();
      // A new block may get the address, and so the identity, of an old one.
      for (FlowTrace &Trace : Copy.Flows)
        for (FlowStage &Stage : Trace.Stages)
          for (FlowBlock &Block : Stage.Blocks)
            Block.Identity = 0;
      Packed += pack(Copy);
    }
    return llvm::xxh3_64bits(Packed);
  };

  std::vector<uint64_t> Seeds(1000), InOrder;
  std::iota(Seeds.begin(), Seeds.end(), 0);
  llvm::transform(Seeds, std::back_inserter(InOrder), Observe);
  // Runs that all died would look the same too.
  std::cout << Finished << " finished\n";
  ASSERT_GE(Finished, 850u);
  Random Rng(1);
  for (uint64_t &Seed : Seeds)
    std::swap(Seed, Rng.element(Seeds));
  for (uint64_t Seed : Seeds)
    EXPECT_EQ(Observe(Seed), InOrder[Seed]) << "seed " << Seed;
}

TEST(Harness, AReusedMachineForgetsTheLastModule) {
  std::unique_ptr<Harness> LLVM = makeLinkedHarness();
  Job J{Job::Compile, Job::Plain, {"define void @f() {\n  ret void\n}\n"}};
  J.Flags = {"-mtriple=x86_64-linux", "-function-sections",
             "-unique-section-names=false"};
  std::string First = LLVM->run(J).Output;
  EXPECT_NE(First.find(",unique,"), std::string::npos);
  EXPECT_EQ(LLVM->run(J).Output, First);
}

TEST(Harness, TheLinkedLLVMAgreesWithItsOwnTools) {
  std::unique_ptr<Harness> Linked = makeIsolatedHarness();
  std::unique_ptr<Harness> Tools =
      must(openHarness("tools:" + Linked->ToolFolder));
  std::vector<KnownBug> Bugs = must(knownBugsOf(Linked->Major));
  unsigned Compared = 0, Loaders = 0;
  for (uint64_t Seed = 1; Seed <= 45; ++Seed) {
    Session Inside(*Linked), Outside(*Tools);
    avoidKnownBugs(Bugs, Inside);
    Case C = generatedCase(AllTargets[Seed % 3], Seed, Inside);
    const miscount::Run &Ours = runTarget(C, Inside);
    if (!Ours.finished())
      continue;
    const miscount::Run &Theirs = runTarget(C, Outside);
    ASSERT_TRUE(Theirs.finished()) << "seed " << Seed << Theirs.Seen.Log;
    ++Compared;
    EXPECT_EQ(runOptimizer(C, Inside).Seen.Output,
              runOptimizer(C, Outside).Seen.Output)
        << "seed " << Seed;
    // Without optimisation, the tools print no probabilities.
    if (C.Flags.value("O0"))
      continue;
    std::vector<MachineStep> Steps = Ours.Seen.MachineSteps;
    llvm::erase_if(Steps,
                   [](const MachineStep &Step) { return !Step.IsLoader; });
    ASSERT_EQ(Steps.size(), Theirs.Seen.MachineSteps.size()) << "seed " << Seed;
    for (auto [A, B] : llvm::zip(Steps, Theirs.Seen.MachineSteps)) {
      ++Loaders;
      EXPECT_EQ(A.FSPass, B.FSPass);
      // The tools do not print frequencies.
      for (auto &Block : A.After)
        Block.Frequency = 0;
      EXPECT_EQ(pack(A.After), pack(B.After)) << "seed " << Seed;
    }
  }
  EXPECT_GT(Compared, 35u);
  EXPECT_GT(Loaders, 50u);
}

TEST(Process, ASpinningChildTimesOut) {
  ChildResult Child = runChild(
      []() -> int {
        for (volatile unsigned Spins = 1;; ++Spins)
          ;
      },
      1);
  EXPECT_EQ(endingOf(Child), Observation::TimedOut);
}

TEST(Process, AChildThatDiesInItsHandlerOfTheLimitTimesOut) {
  ChildResult Child = runChild(
      []() -> int {
        std::signal(SIGXCPU, [](int) { std::abort(); });
        for (volatile unsigned Spins = 1;; ++Spins)
          ;
      },
      2);
  EXPECT_EQ(Child.Status, -SIGABRT);
  EXPECT_EQ(endingOf(Child), Observation::TimedOut);
}

/// Runs out of time, and gets through its stack dump only on the fourth run.
class StammeringHarness final : public Harness {
public:
  Observation run(const Job &) override {
    std::string Log = "Stack dump:\n0.\tRunning pass \"function(";
    if (++Runs == 4)
      Log += "a)\" on module \"m\"\n1.\tRunning pass \"a\" on function \"f\"\n";
    return {Observation::TimedOut, "",
            cat(Log, "Killed by signal: ",
                strsignal(Runs == 1 ? SIGABRT : SIGXCPU), "\n")};
  }
  bool knowsOption(StringRef) override { return true; }

private:
  unsigned Runs = 0;
};

TEST(Process, AHangIsRunAgainUntilItsPassIsNamed) {
  StammeringHarness LLVM;
  Session S(LLVM);
  EXPECT_EQ(describeDeath(S.run(Job()).Seen).Place, "a");
}

TEST(Process, AChildThatDiesIsDescribedWithoutNamesOrNumbers) {
  ChildResult Child = runChild(
      []() -> int {
        llvm::report_fatal_error("cannot select %t12 for f3", false);
      },
      5);
  Observation Dying{endingOf(Child), "", Child.Log};
  EXPECT_EQ(Dying.Ending, Observation::Crashed);
  EXPECT_EQ(describeDeath(Dying).Kind, "fatal-error");
  EXPECT_EQ(describeDeath(Dying).Place, "cannot-select-for");
}

TEST(Process, AnErrorThatNobodyHandledIsAnAssertion) {
  for (StringRef Lead : {"Program aborted due to an unhandled Error:",
                         "Unchecked Expected<T> contained error:"}) {
    Death How = describeDeath(
        {Observation::Crashed, "",
         cat(Lead, "\nzlib error: Z_DATA_ERROR\nKilled by signal: Aborted\n")});
    EXPECT_EQ(How.Kind, "assertion");
    EXPECT_EQ(How.Place, "unhandled-zlib-error");
    EXPECT_EQ(How.Message, cat(Lead, " zlib error: Z_DATA_ERROR"));
  }
}

} // namespace

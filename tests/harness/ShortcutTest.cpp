// What makes fuzzing fast must not change what LLVM is seen to do.
#include "support/Archive.h"
#include "tests/Support.h"
#include "verdicts/known/KnownBugs.h"

using namespace miscount;
using namespace miscount::test;

namespace {

TEST(Shortcuts, ACopiedModuleIsLoadedAsAParsedOneIs) {
  std::unique_ptr<Harness> LLVM = makeRecoveringHarness();
  std::vector<KnownBug> Bugs = must(knownBugsOf(LLVM->Major));
  unsigned Compared = 0;
  for (uint64_t Seed = 1; Seed <= 800; ++Seed) {
    Session S(*LLVM);
    avoidKnownBugs(Bugs, S);
    const miscount::Run &Copied =
        runTarget(generatedCase(Target::IRLoader, Seed, S), S);
    if (!Copied.finished() || Copied.Asked.Passes != "sample-profile")
      continue;
    // A repeat always parses.
    Job Again = Copied.Asked;
    Again.Attempt = 1;
    ++Compared;
    EXPECT_EQ(S.run(Again).Seen.Output, Copied.Seen.Output) << "seed " << Seed;
  }
  EXPECT_GT(Compared, 600u);
}

TEST(Shortcuts, WatchersSeeTheSameInARunThatStopsEarlyOrIsVerified) {
  std::unique_ptr<Harness> LLVM = makeRecoveringHarness();
  std::vector<KnownBug> Bugs = must(knownBugsOf(LLVM->Major));
  unsigned Stopped = 0;
  for (uint64_t Seed = 1; Seed <= 200; ++Seed) {
    SCOPED_TRACE(Seed);
    Session S(*LLVM);
    avoidKnownBugs(Bugs, S);
    const miscount::Run &Whole = runTarget(
        generatedCase(Seed % 2 ? Target::MIRLoader : Target::AMDGPUSched, Seed,
                      S),
        S);
    if (!Whole.finished())
      continue;
    SCOPED_TRACE(llvm::join(Whole.Asked.Flags, " "));
    Job Early = Whole.Asked, Verified = Whole.Asked;
    Early.LastStep = Job::LastWatchedStep;
    Verified.Flags.set("-verify-machineinstrs");
    Stopped += S.run(Early).Seen.Output.empty();
    for (const Job &J : {Early, Verified}) {
      const Observation &Seen = S.run(J).Seen;
      if (!Seen.finished() && !J.LastStep)
        continue;
      EXPECT_EQ(pack(Seen.MachineSteps), pack(Whole.Seen.MachineSteps));
      EXPECT_EQ(pack(Seen.Schedule), pack(Whole.Seen.Schedule));
    }
  }
  EXPECT_GT(Stopped, 150u);
}

} // namespace

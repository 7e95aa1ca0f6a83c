// Generated programs and kernels set off the parts of LLVM that they are meant
// for.
#include "oracles/Oracle.h"
#include "tests/Support.h"
#include "verdicts/known/KnownBugs.h"

using namespace miscount;
using namespace miscount::test;

namespace {

using Words = std::set<std::string>;

/// Goes through generated cases until \p Look has erased all of \p Wanted, and
/// returns those that are left.
Words unreached(
    Target T, StringRef Release, Words Wanted,
    llvm::function_ref<void(const Case &, Session &, Words &)> Look) {
  // Known bugs of the scheduler corrupt the heap.
  std::unique_ptr<Harness> LLVM =
      Release.empty() ? makeIsolatedHarness() : openForFuzzing(Release);
  std::vector<KnownBug> Bugs = must(knownBugsOf(LLVM->Major));
  for (uint64_t Seed = 1; Seed <= 2000 && !Wanted.empty(); ++Seed) {
    Session S(*LLVM);
    avoidKnownBugs(Bugs, S);
    Look(generatedCase(T, Seed, S), S, Wanted);
  }
  return Wanted;
}

void eraseThoseIn(StringRef Text, Words &Wanted) {
  for (const std::string &Word : Words(Wanted))
    if (Text.contains(Word))
      Wanted.erase(Word);
}

void lookAtKernel(const Case &C, Session &S, Words &Wanted) {
  const Run &Compiled = runCodeGen(C, S);
  eraseThoseIn(Compiled.Seen.Output, Wanted);
  for (const MergeStep &Step : Compiled.Seen.Schedule.Merges)
    if (Step.After.size() < Step.Before.size())
      Wanted.erase("merged accesses");
  for (const ScheduledFunction &F : Compiled.Seen.Schedule.Functions) {
    for (const ScheduledBlock &Block : F.Blocks)
      if (llvm::is_contained(Block.After, NewInstruction))
        Wanted.erase("rematerialisation");
    std::map<unsigned, unsigned> Visits;
    for (const ClusterStep &Step : F.Steps)
      if (Step.OfLoads && !Step.Accesses.empty() && ++Visits[Step.Region] > 1)
        Wanted.erase("a later stage");
  }
}

TEST(FeatureReach, KernelsHaveMatricesHintsAndLaterStages) {
  EXPECT_EQ(unreached(Target::AMDGPUSched, "",
                      {"v_mfma", "v_wmma", "; sched_group_barrier",
                       "; iglp_opt", "ASMSTART", "ds_gws", "BUNDLE",
                       "DBG_VALUE", "DEBUG_VALUE", "s_buffer_load",
                       "merged accesses", "rematerialisation", "a later stage"},
                      lookAtKernel),
            Words());
}

TEST(FeatureReach, KernelsCompileForGfx1250) {
  EXPECT_EQ(unreached(Target::AMDGPUSched, "",
                      {"--gfx1250", "v_wmma_f32_16x16x32"}, lookAtKernel),
            Words());
}

TEST(FeatureReach, EachPassThatMovesCodeChangesAProgram) {
  auto Look = [](const Case &C, Session &S, Words &Wanted) {
    // Tracing a whole pipeline is slow, and these passes stand outside one.
    if (hasWholePipeline(C.Passes))
      return;
    Job Traced = loaderJob(C, C.Modules[0]);
    Traced.Passes = C.Passes;
    Traced.Detail = Job::PassByPass;
    for (const Stage &After : S.run(Traced).Seen.Stages)
      Wanted.erase(After.Pass);
  };
  EXPECT_EQ(unreached(Target::IRLoader, "",
                      {"GVNSinkPass", "GVNHoistPass", "PartialInlinerPass",
                       "HotColdSplittingPass", "MergeFunctionsPass",
                       "IPSCCPPass", "PGOIndirectCallPromotion"},
                      Look),
            Words());
}

TEST(FeatureReach, ProfilesHaveVTablesAndFlatFunctions) {
  auto Look = [](const Case &C, Session &S, Words &Wanted) {
    if (runOptimizer(C, S).finished())
      eraseThoseIn(C.Profile, Wanted);
  };
  EXPECT_EQ(unreached(Target::IRLoader, "", {": vtables ", " !Flat"}, Look),
            Words());
}

TEST(FeatureReach, TheProbesOfASplitCoroutineAreSound) {
  auto Look = [](const Case &C, Session &S, Words &Wanted) {
    if (!StringRef(C.Modules[0]).contains("presplitcoroutine") ||
        !StringRef(runCodeGen(C, S).Seen.Output).contains(" 2 0 f0.resume"))
      return;
    Wanted.clear();
    for (const Finding &Found :
         must(evaluate(C, S, {{"probe-identity"}})).findings()) {
      EXPECT_NE(Found.Rule, "call-probe-invented") << Found.Message;
      EXPECT_NE(Found.Place, "coroutine") << Found.Message;
    }
  };
  EXPECT_EQ(unreached(Target::Probes, "", {"a call probe in f0.resume"}, Look),
            Words());
}

// What is split beforehand has LLVM's faults in it, beyond the reach of a fix.
TEST(FeatureReach, FunctionsAreSplitByTheCaseItself) {
  auto Look = [](const Case &C, Session &, Words &Wanted) {
    StringRef Module = C.Modules[0];
    for (StringRef Part : {".resume(ptr noundef", ".cold.1("})
      EXPECT_FALSE(Module.contains(Part)) << Module.str();
    if (Module.contains("call void @llvm.pseudoprobe"))
      eraseThoseIn(C.Passes, Wanted);
  };
  EXPECT_EQ(unreached(Target::Probes, "", {"coro-split", "hotcoldsplit"}, Look),
            Words());
}

} // namespace

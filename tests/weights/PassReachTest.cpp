// Generated programs set the passes off, and the oracles judge what they do.

#include "oracles/weights/PassSteps.h"
#include "tests/Support.h"
#include "verdicts/known/KnownBugs.h"

using namespace miscount;
using namespace miscount::test;

namespace {

TEST(PassReach, TwentyPassesChangeWeightsAndEachOracleSeesAQuarter) {
  std::unique_ptr<Harness> LLVM = openForFuzzing("");
  std::vector<KnownBug> Bugs = must(knownBugsOf(LLVM->Major));
  OracleSettings Settings;
  Settings.Budget = Effort::Sampled;
  Settings.Only = {"counts-conserved", "weights-determined", "weights-scale"};
  std::set<std::string> Reweighting;
  std::map<StringRef, unsigned> Applied;
  unsigned Changed = 0;
  for (uint64_t Seed = 1; Seed <= 3000; ++Seed) {
    Session S(*LLVM);
    avoidKnownBugs(Bugs, S);
    Case C = generatedCase(Target::Passes, Seed, S);
    Subject Subj(C, S, Settings);
    PassSteps &All = PassSteps::of(Subj);
    for (const Step &Each : All.Steps)
      if (Each.changesWeights())
        Reweighting.insert(Each.Pass);
    if (Seed > 800 || All.Optimised.Seen.Stages.empty())
      continue;
    ++Changed;
    for (const auto &[Checker, Result] :
         must(evaluate(C, S, Settings)).Verdicts)
      Applied[Checker->Name] += Result.applied();
  }

  std::cout << Reweighting.size()
            << " passes change weights: " << llvm::join(Reweighting, " ")
            << "\n";
  for (const char *Pass : {"always-inline",
                           "callsite-splitting",
                           "chr",
                           "correlated-propagation",
                           "dfa-jump-threading",
                           "gvn",
                           "hotcoldsplit",
                           "inline",
                           "instcombine",
                           "ipsccp",
                           "jump-threading",
                           "loop-deletion",
                           "loop-rotate",
                           "loop-unroll",
                           "loop-unroll-full",
                           "loop-vectorize",
                           "lower-expect",
                           "lower-switch",
                           "partial-inliner",
                           "pgo-icall-prom",
                           "sccp",
                           "simple-loop-unswitch",
                           "simplifycfg",
                           "tailcallelim"})
    EXPECT_TRUE(Reweighting.count(Pass)) << Pass;
  for (const std::string &Name : Settings.Only) {
    std::cout << Name << " applies to " << Applied[Name] << " of " << Changed
              << " changed cases\n";
    EXPECT_GE(4 * Applied[Name], Changed) << Name;
  }
}

} // namespace

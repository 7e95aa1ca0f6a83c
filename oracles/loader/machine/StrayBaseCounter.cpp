// A non-FS profile has counts only for discriminators without FS bits. A MIR
// loader that used it would find counts for some copies of a line and none for
// the others (D149597).
#include "oracles/FindingDetails.h"
#include "oracles/Oracle.h"
#include "oracles/Rule.h"
#include "oracles/loader/ProfileShape.h"
#include "oracles/loader/machine/MachineChecks.h"

namespace miscount {

static const Rule ProbabilityChangedRule(
    "stray-base-counter", "probability-changed", Rule::Invariant,
    "A non-FS profile changes no probability in any MIR loader.");

/// The functions in which a loader could find counts that it must not use. For
/// any other, an unchanged probability shows nothing.
static std::set<std::string> functionsWithSamples(Subject &Subj,
                                                  const Run &Compiled) {
  std::set<std::string> Profiled, Symbols;
  if (const ProfileView *View = Subj.profile())
    for (const Samples &S : View->Counts.Functions)
      if (S.Total)
        Profiled.insert(parseContext(S.Name).back().Function);
  if (Subj.C.IsMIR) {
    for (const MachineStep &Step : Compiled.Seen.MachineSteps)
      if (Profiled.count(Step.Function) ||
          Profiled.count(StringRef(Step.Function).split('.').first.str()))
        Symbols.insert(Step.Function);
    return Symbols;
  }
  const ir::Module &M = runOptimizer(Subj.C, Subj.S).module();
  for (const ir::Function &F : M.Functions)
    if (M.subprogram(F.Subprogram).FunctionLine &&
        (Profiled.count(profileNameOf(F)) || M.entryCount(F) > 0u))
      Symbols.insert(F.Name);
  return Symbols;
}

static Verdict check(Subject &Subj) {
  const Case &C = Subj.C;
  if (C.Profile.empty())
    return Verdict::notApplicable("there is no profile");
  if (effectiveEncoding(C).FlowSensitive)
    return Verdict::notApplicable("the profile is flow-sensitive");
  const Run &Compiled = runCodeGen(C, Subj.S);
  if (!Compiled.finished())
    return Verdict::notApplicable("LLVM did not finish");

  std::set<std::string> Sampled = functionsWithSamples(Subj, Compiled);
  Verdict Result = Verdict::notApplicable(
      Sampled.empty() ? "no function has both debug info and samples"
                      : "no MIR loader saw a branch");
  for (const MachineStep &Step : Compiled.Seen.MachineSteps)
    for (auto [Block, After] : llvm::enumerate(Step.After)) {
      if (!Step.IsLoader || After.Successors.size() < 2)
        continue;
      if (Sampled.count(Step.Function)) {
        Result.check({Step.Function});
      }
      const std::vector<uint32_t> &Before = Step.Before[Block].Probabilities;
      if (Before != After.Probabilities && Result.Findings.empty())
        Result.report(inFunction(
            Step.Function,
            {Finding::Bug, ProbabilityChangedRule.name(), "",
             explain(whereInLoader(Step, Block),
                     percentages(Before) + ", as the profile is not FS",
                     percentages(After.Probabilities)),
             loaderWitness(Compiled, Step, Block, Before)},
            {Before.begin(), Before.end()},
            {After.Probabilities.begin(), After.Probabilities.end()}));
    }
  return Result;
}

const Oracle &strayBaseCounterOracle() {
  static const Oracle Self{
      "stray-base-counter",
      Topic::LoadedCounts,
      "A non-FS profile changes no probability in any MIR loader.",
      {Target::MIRLoader, Target::Probes},
      check};
  return Self;
}

} // namespace miscount

// A non-FS profile has counts only for discriminators without FS bits. A MIR
// loader that used it would find counts for some copies of a line and none for
// the others (D149597).
#include "oracles/Oracle.h"
#include "oracles/Rule.h"
#include "oracles/loader/machine/MachineChecks.h"

namespace miscount {

static const Rule ProbabilityChangedRule(
    "stray-base-counter", "probability-changed", Rule::Invariant,
    "A non-FS profile changes no probability in any MIR loader.");

static Verdict check(Subject &Subj) {
  const Case &C = Subj.C;
  if (C.Profile.empty())
    return Verdict::notApplicable("there is no profile");
  if (effectiveEncoding(C).FlowSensitive)
    return Verdict::notApplicable("the profile is flow-sensitive");
  const Run &Compiled = runCodeGen(C, Subj.S);
  if (!Compiled.finished())
    return Verdict::notApplicable("LLVM did not finish");

  Verdict Result = Verdict::notApplicable("no MIR loader saw a branch");
  for (const MachineStep &Step : Compiled.Seen.MachineSteps)
    for (auto [Block, After] : llvm::enumerate(Step.After)) {
      if (!Step.IsLoader || After.Successors.size() < 2)
        continue;
      ++Result.Checked;
      const std::vector<uint32_t> &Before = Step.Before[Block].Probabilities;
      if (Before != After.Probabilities && Result.Findings.empty())
        Result.report(
            {Finding::Bug, ProbabilityChangedRule.name(), "",
             explain(whereInLoader(Step, Block),
                     percentages(Before) + ", as the profile is not FS",
                     percentages(After.Probabilities)),
             loaderWitness(Compiled, Step, Block, Before)});
    }
  return Result;
}

const Oracle &strayBaseCounterOracle() {
  static const Oracle Self{
      "stray-base-counter",
      "A non-FS profile changes no probability in any MIR loader.",
      {Target::MIRLoader, Target::Probes},
      check};
  return Self;
}

} // namespace miscount

// The truth is solved from the profile itself. Where its records fit exactly
// one run, that run is the training run, so this works on users' files and
// stays true while they are reduced.
#include "cases/TargetDefinition.h"
#include "oracles/loader/TrueFlow.h"

namespace miscount {

static Verdict check(Subject &Subj) {
  Verdict Result;
  checkIRCounts(Subj, Result);
  checkUntouchedCounts(Subj, Result);
  checkStalenessReport(Subj, Result);
  checkMismatchMarks(Subj, Result);
  if (definitionOf(Subj.C.Kind).runsMIRLoaders()) {
    checkMachineCounts(Subj, Result);
    checkMachineFrequencies(Subj, Result);
  }
  return Result;
}

const Oracle &trueCountsOracle() {
  static const Oracle Self{
      "true-counts",
      Topic::LoadedCounts,
      "Where a profile determines the counts, IR and MIR annotations equal the "
      "training run's; a count too large for its field saturates.",
      {Target::IRLoader, Target::MIRLoader},
      check};
  return Self;
}

} // namespace miscount

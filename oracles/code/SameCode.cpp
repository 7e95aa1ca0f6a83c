#include "oracles/code/SameCode.h"
#include "cases/TargetDefinition.h"

namespace miscount {

static Verdict check(Subject &Subj) {
  if (definitionOf(Subj.C.Kind).Judges == Topic::Probes)
    return checkProbedCode(Subj);
  Verdict Result = checkDebugValues(Subj);
  checkIdleMaskBit(Subj, Result);
  return Result;
}

const Oracle &sameCodeOracle() {
  static const Oracle Self{
      "same-code",
      Topic::Twins,
      "Debug instructions and idle bits of a barrier's mask never change the "
      "code, and probes should not.",
      {Target::Probes, Target::AMDGPUSched},
      check};
  return Self;
}

} // namespace miscount

#include "oracles/code/SameCode.h"
#include "cases/TargetDefinition.h"

namespace miscount {

const Oracle &sameCodeOracle() {
  static const Oracle Self{
      "same-code",
      "Debug instructions never change the code, and probes should not.",
      {Target::Probes, Target::AMDGPUSched},
      [](Subject &Subj) {
        return definitionOf(Subj.C.Kind).WatchesProbes ? checkProbedCode(Subj)
                                                       : checkDebugValues(Subj);
      }};
  return Self;
}

} // namespace miscount

#include "oracles/general/Endings.h"

namespace miscount {

const Oracle &hangOracle() {
  static const Oracle Self{"hang",
                           "Every run ends within its limit of processor time.",
                           {std::begin(AllTargets), std::end(AllTargets)},
                           [](Subject &Subj) {
                             return reportRunsThatEnded(Observation::TimedOut,
                                                        Subj.S);
                           }};
  return Self;
}

} // namespace miscount

#include "oracles/general/Endings.h"

namespace miscount {

const Oracle &hangOracle() {
  static const Oracle Self{"hang",
                           "Every run ends within its limit of processor time.",
                           {std::begin(AllTargets), std::end(AllTargets)},
                           [](Subject &Tried) {
                             return reportRunsThatEnded(Observation::TimedOut,
                                                        Tried.S);
                           }};
  return Self;
}

} // namespace miscount

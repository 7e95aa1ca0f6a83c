#include "oracles/Rule.h"
#include "oracles/general/Endings.h"

namespace miscount {

static const Rule
    TimeOutRule("hang", "time-out", Rule::Invariant,
                "Every run ends within its limit of processor time.");

const Oracle &hangOracle() {
  static const Oracle Self{"hang",
                           Topic::Endings,
                           "Every run ends within its limit of processor time.",
                           {std::begin(AllTargets), std::end(AllTargets)},
                           [](Subject &Subj) {
                             return reportRunsThatEnded(Observation::TimedOut,
                                                        Subj.S, TimeOutRule);
                           }};
  return Self;
}

} // namespace miscount

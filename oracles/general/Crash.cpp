#include "oracles/general/Endings.h"

namespace miscount {

const Oracle &crashOracle() {
  static const Oracle Self{
      "crash",
      "No run ends in a signal, an assertion, a sanitizer report or a fatal "
      "error.",
      {std::begin(AllTargets), std::end(AllTargets)},
      [](Subject &Subj) {
        return reportRunsThatEnded(Observation::Crashed, Subj.S);
      }};
  return Self;
}

} // namespace miscount

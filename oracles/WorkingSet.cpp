#include "oracles/Oracle.h"

namespace miscount {

static Verdict check(Subject &) {
  return Verdict::notApplicable("not implemented");
}

const Oracle &workingSetOracle() {
  static const Oracle Self{"working-set", "", {Target::ThinLTO}, check};
  return Self;
}

} // namespace miscount

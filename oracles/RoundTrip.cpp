#include "oracles/Oracle.h"

namespace miscount {

static Verdict check(Subject &) {
  return Verdict::notApplicable("not implemented");
}

const Oracle &roundTripOracle() {
  static const Oracle Self{"round-trip", "", {Target::ProfileIO}, check};
  return Self;
}

} // namespace miscount

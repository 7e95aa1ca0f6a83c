#include "oracles/Oracle.h"

namespace miscount {

static Verdict check(Subject &) {
  return Verdict::notApplicable("not implemented");
}

const Oracle &scheduleOrderOracle() {
  static const Oracle Self{"schedule-order", "", {Target::AMDGPUSched}, check};
  return Self;
}

} // namespace miscount

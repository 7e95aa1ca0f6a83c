#include "oracles/Oracle.h"

namespace miscount {

static Verdict check(Subject &) {
  return Verdict::notApplicable("not implemented");
}

const Oracle &clusterBytesOracle() {
  static const Oracle Self{"cluster-bytes", "", {Target::AMDGPUSched}, check};
  return Self;
}

} // namespace miscount

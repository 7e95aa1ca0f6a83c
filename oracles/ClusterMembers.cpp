#include "oracles/Oracle.h"

namespace miscount {

static Verdict check(Subject &) {
  return Verdict::notApplicable("not implemented");
}

const Oracle &clusterMembersOracle() {
  static const Oracle Self{"cluster-members", "", {Target::AMDGPUSched}, check};
  return Self;
}

} // namespace miscount

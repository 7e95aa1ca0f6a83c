// What wrong weights cost: the same code is built with other weights, and its
// taken branches are counted.
#pragma once

#include "cli/audit/UserBuild.h"
#include "oracles/audit/Blame.h"

namespace miscount {

struct Prices {
  /// As it is built, and with every weight true.
  uint64_t Built = 0, True = 0;
  /// The most that moving all weights a little has changed the first.
  uint64_t Noise = 0;
  /// By signature, how many fewer there are once that cause is mended.
  std::map<std::string, int64_t> Costs;

  static Expected<Prices> measure(const audit::RealRun &Run,
                                  ArrayRef<audit::Cause> Causes,
                                  UserBuild &Build);
};

} // namespace miscount

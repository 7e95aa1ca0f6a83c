#pragma once

#include "oracles/weights/Step.h"

namespace miscount {

/// What a pass has left without the profile that it had.
struct LostWeights {
  explicit LostWeights(const Step &Judged);

  /// How many branches, selects, calls and functions there are of these.
  unsigned Count = 0;
  /// One of them: a site, or else a function's entry count.
  const WeightSite *Site = nullptr;
  const ir::Function *Function = nullptr;
};

} // namespace miscount

// Counts that conserve flow, for functions that cannot be executed.
#pragma once

#include "formats/ir/WeightSites.h"
#include "harness/traces/RunCounts.h"
#include "support/Random.h"

namespace miscount {

/// In the form in which the executor gives the counts of a mixture.
struct SimulatedCounts {
  std::vector<RunCounter> Counters{1};
  std::vector<double> Counts{0};

  /// Sends \p Entries along random paths, and returns each block's count. A
  /// function that cannot return has no true counts, and gets no counters.
  std::vector<uint64_t> add(const ir::Function &F,
                            ArrayRef<ir::WeightSite> Sites, uint64_t Entries,
                            Random &Rng);
};

} // namespace miscount

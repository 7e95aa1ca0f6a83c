// A weight that no run gives is no bug if the pass lacked what it needed.
#pragma once

#include "oracles/weights/Step.h"

namespace miscount {

/// What the pass did not know when it weighted \p Decision; empty if it had all
/// that it needed. The step must have runs.
StringRef whyEstimated(Step &Judged, const WeightSite &Decision);

} // namespace miscount

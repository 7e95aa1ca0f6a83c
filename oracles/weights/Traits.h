// What a step had to work on, in words that a known bug can ask for. A pass's
// faults often share a signature, and these tell them apart.
#pragma once

#include "oracles/weights/Step.h"

namespace miscount {

/// \p Wrong is the site that a finding names, or null. docs/bugs.md lists the
/// words.
std::vector<std::string> traitsOf(Step &Judged, const WeightSite *Wrong);

} // namespace miscount

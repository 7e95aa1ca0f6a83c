#pragma once

#include "oracles/Finding.h"

namespace miscount {

/// What LLVM's lit configuration must offer for the test of \p Found, in the
/// words of a REQUIRES line.
std::vector<std::string> litFeaturesFor(const Finding &Found);

} // namespace miscount

#pragma once

#include "oracles/loader/LoaderReach.h"

namespace miscount {

/// The obstacle of a function whose counters the loader has not used.
constexpr StringRef DiscardedProfile =
    "its profile was discarded, as it fits other code";

/// measureLoaderReach() for a case with an instrumented profile.
LoaderReach measureCounterReach(const Case &C, Session &S);

} // namespace miscount

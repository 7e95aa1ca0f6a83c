#pragma once

#include "oracles/Oracle.h"

namespace miscount {

/// Reports each run of the session so far that ended in the given way.
Verdict reportRunsThatEnded(Observation::EndingKind Ending, const Session &S);

} // namespace miscount

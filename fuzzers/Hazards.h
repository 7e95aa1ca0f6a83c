#pragma once

#include "cases/Draft.h"
#include "oracles/KnownBugs.h"

namespace miscount {

/// Whether \p D has the shape of one of \p Bugs. A known hang costs a whole
/// time limit each time, so fuzzing skips those shapes.
bool meetsHazard(ArrayRef<KnownBug> Bugs, const Draft &D);

} // namespace miscount

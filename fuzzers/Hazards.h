#pragma once

#include "cases/Draft.h"

namespace miscount {

/// Whether \p D has the shape that the hazard \p Name describes. A known hang
/// costs a whole time limit each time, so fuzzing skips those shapes.
bool hasHazard(StringRef Name, const Draft &D);

bool isHazardName(StringRef Name);

} // namespace miscount

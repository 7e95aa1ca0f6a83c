#pragma once

#include "oracles/known/KnownShapes.h"

namespace miscount {

/// The shapes of the known bugs in profile readers. Null for another name.
KnownShape findProfileFileShape(StringRef Name);

} // namespace miscount

#pragma once

#include "verdicts/known/KnownShapes.h"

namespace miscount {

/// The shapes of the known bugs in profile readers. Null for another name.
KnownShape findProfileFileShape(StringRef Name);

/// A text header such as "[]:1:1", whose context holds no frame.
bool isEmptyContextHeader(StringRef Line);

} // namespace miscount

#pragma once

#include "support/Support.h"

namespace miscount {

/// Whether saveCase() may write a file of this name.
bool isFileOfCase(StringRef Name);

} // namespace miscount

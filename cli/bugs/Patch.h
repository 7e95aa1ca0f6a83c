#pragma once

#include "cli/bugs/BugDescription.h"

namespace miscount {

/// The fix of \p Bug and its lit test, as `git am` takes them in the checkout
/// that \p Source is or lies in. \p Source is llvm-project or its llvm folder.
Expected<std::string> patchFor(const KnownBug &Bug, StringRef Source);

} // namespace miscount

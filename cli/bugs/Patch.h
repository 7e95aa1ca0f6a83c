#pragma once

#include "cli/bugs/BugDescription.h"

namespace miscount {

/// The fix of \p Entry and its lit test, as `git am` takes them in the checkout
/// that \p Source is or lies in. \p Source is llvm-project or its llvm folder.
/// Fails if that tree does not have the bug.
Expected<std::string> patchFor(const BugDescription &Entry, StringRef Source);

} // namespace miscount

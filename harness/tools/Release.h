// The stock release beside another build of it, for telling what a patch broke.
#pragma once

#include "harness/Harness.h"

namespace miscount {

/// The tools of the installed release that \p LLVM is a build of. Null if there
/// is none, or if \p LLVM is that release or has our fixes.
Harness *releaseOf(const Harness &LLVM);

} // namespace miscount

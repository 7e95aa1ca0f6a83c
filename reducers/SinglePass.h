#pragma once

#include "harness/Harness.h"
#include "reducers/Search.h"

namespace miscount {

/// Replaces a pipeline by one of its passes, and the module by what that pass
/// was given. Returns whether the case still fails so.
bool isolatePass(Search &S, Harness &LLVM);

} // namespace miscount

#pragma once

#include "fuzzers/seeds/SeedRecipe.h"
#include "harness/Harness.h"

namespace miscount {

/// \p C has its module as LLVM prints it, and its profile as text. An edit that
/// finds nothing to change does nothing.
void applyEdit(const SeedEdit &Change, Case &C, Harness &LLVM);

} // namespace miscount

// What the fixes of the known bugs do to one file's code.
#pragma once

#include "cli/build/FileResult.h"

namespace miscount {

/// Compiles \p Whole, which runs a whole pipeline, on both LLVMs, and sets the
/// effect of each of \p Hits that a fix cures.
void measureFixes(Case Whole, Harness &Stock, Harness &Fixed,
                  llvm::MutableArrayRef<Hit> Hits);

} // namespace miscount

// Runs one pass of a pipeline by itself.
#pragma once

#include "harness/Harness.h"

namespace miscount {

/// The pipelines that may run \p Pass as \p Pipeline does on \p LLVM, the
/// simplest first.
std::vector<std::string> pipelinesForPass(StringRef Pass, StringRef Pipeline,
                                          const Harness &LLVM);

} // namespace miscount

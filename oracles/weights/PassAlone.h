// Runs one pass of a pipeline by itself.
#pragma once

#include "harness/Harness.h"

namespace miscount {

/// The passes of \p Pipeline, as opt has them under \p Flags.
const std::string &printedPipeline(StringRef Pipeline,
                                   std::vector<std::string> Flags,
                                   const Harness &LLVM);

/// The pipelines that may run \p Pass as \p Pipeline does on \p LLVM, the
/// simplest first.
std::vector<std::string> pipelinesForPass(StringRef Pass, StringRef Pipeline,
                                          const Harness &LLVM);

} // namespace miscount

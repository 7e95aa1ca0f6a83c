// Faults in what LLVM prints. They go by the text alone, and so do not depend
// on the readers that the oracles use.
#pragma once

#include "tests/rules/Demonstration.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace miscount::test {

/// Rewrites what stands between each \p Open and the next \p Close.
void changeBetween(std::string &Text, StringRef Open, StringRef Close,
                   llvm::function_ref<std::string(StringRef)> Change);

/// Rewrites the unsigned number that follows each \p Prefix.
void changeNumbers(std::string &Text, StringRef Prefix,
                   llvm::function_ref<uint64_t(uint64_t)> Change);

/// Changes the IR that comes out of each run of opt with a profile.
Fault afterLoading(std::function<void(std::string &IR)> Change);

/// The loader leaves numbers after \p Prefix that are too large by \p Excess.
Fault loaderAdds(uint64_t Excess, const std::string &Prefix);

using Weights = std::vector<uint32_t>;

/// Changes the weights that the loader leaves on each branch.
Fault inBranchWeights(std::function<void(Weights &)> Change);

/// The loader doubles the count of each direct call.
Fault doublesCallCounts();

} // namespace miscount::test

// Gives true weights to a module that we did not generate, such as a test's.
#pragma once

#include "harness/Harness.h"

namespace miscount {

/// Whether \p F has a decision, or a call that may go to a function of \p M.
bool takesWeights(const ir::Module &M, const ir::Function &F);

/// \p Printed is as LLVM prints it. A function that can be executed gets the
/// counts of a mixture of its runs, near to any weights that it has; any other
/// gets counts that conserve flow. Empty if no function takes weights and can
/// return.
std::string withTrueWeights(StringRef Printed, WeightRecipe Recipe,
                            Harness &LLVM);

} // namespace miscount

// Gives the module of a test's opt command true weights.
#pragma once

#include "harness/Session.h"

namespace miscount {

/// Uneven runs give each branch weights of its own, and large counts leave
/// little to rounding.
constexpr WeightRecipe TestWeights{0, WeightRecipe::Uneven, /*Magnitude=*/6};

/// \p Given as a case for the weights of its passes, with the module that LLVM
/// prints of it. Fails, without the names of files, if LLVM refuses that.
Expected<Case> caseForWeights(Case Given, Session &S);

} // namespace miscount

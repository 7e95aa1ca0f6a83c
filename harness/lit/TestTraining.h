// Gives the module of a test's opt command true weights.
#pragma once

#include "harness/Session.h"

namespace miscount {

/// \p Given as a case for the weights of its passes, with the module that LLVM
/// prints of it. Fails, without the names of files, if LLVM refuses that.
Expected<Case> caseForWeights(Case Given, Session &S);

} // namespace miscount

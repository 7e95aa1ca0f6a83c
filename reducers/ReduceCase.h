// The steps of a reduction that do not depend on what it has to keep.
#pragma once

#include "harness/Session.h"
#include "reducers/Search.h"

namespace miscount {

/// Shrinks the model that \p S's case was made from, and the case with it.
/// \p LLVM lowers and completes each case.
Model reduceModel(Search &S, const Model &Source, Harness &LLVM);

/// Shrinks IR, profile, passes and options together, to a fixed point.
void reduceCase(Search &S, Harness &LLVM);

/// Whether LLVM threw the debug info away, as it does with a mere warning.
bool hasInvalidDebugInfo(const Observation &Result);

} // namespace miscount

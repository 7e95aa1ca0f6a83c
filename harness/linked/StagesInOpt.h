// A user's plugin runs only in opt, which can show a pass's weights only by
// printing the whole module. So a plugin of ours records the stages there.
#pragma once

#include "harness/Observation.h"

namespace llvm {
class PassInstrumentationCallbacks;
} // namespace llvm

namespace miscount::linked {

/// That plugin leaves the packed stages in this file of the current folder.
constexpr StringRef StagesFile = "stages";

/// As recordStages() with cuts, for a module that is not yet read.
void recordStagesInOpt(llvm::PassInstrumentationCallbacks &Callbacks,
                       Observation &Observed);

} // namespace miscount::linked

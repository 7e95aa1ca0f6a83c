#pragma once

#include "oracles/weights/StepFinding.h"

namespace miscount {

/// The part of weights-determined that executes nothing, and so holds for any
/// weights and any code. Returns how many branches and selects kept their
/// ratios.
unsigned checkUntouchedBranches(Step &Judged, StepReporter &Report);

} // namespace miscount

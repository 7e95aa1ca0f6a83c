#pragma once

#include "oracles/weights/StepFinding.h"

namespace miscount {

/// The part of weights-determined that executes nothing, and so holds for any
/// weights and any code.
void checkUntouchedBranches(Step &Judged, StepReporter &Report,
                            Verdict &Result);

} // namespace miscount

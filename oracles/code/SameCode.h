// The parts of same-code.
#pragma once

#include "oracles/Oracle.h"

namespace miscount {

/// Compares what the optimiser makes of the module with and without probes.
Verdict checkProbedCode(Subject &Subj);

/// Compares the machine code with and without debug instructions.
Verdict checkDebugValues(Subject &Subj);

/// Compares it under two masks of a sched_barrier that mean the same.
void checkIdleMaskBit(Subject &Subj, Verdict &Result);

} // namespace miscount

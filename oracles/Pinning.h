#pragma once

#include "oracles/Oracle.h"

namespace miscount {

/// Judges each finding of a rule that has pins again, on a run that is given
/// those options, and drops it if the rule holds there. So an LLVM whose
/// defaults were retuned raises no alarm, and a case without findings costs no
/// further run. An option that the case sets is left as it is.
void confirmWithPins(const Oracle &Checker, Subject &Subj, Verdict &Result);

} // namespace miscount

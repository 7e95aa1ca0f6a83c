#pragma once

#include "oracles/Oracle.h"

namespace miscount {

// Which of the fuzzers' cases get a costly check. No case gets both.
inline bool isVerifiedCase(const Subject &Subj) { return Subj.samples(4); }
inline bool isRepeatedCase(const Subject &Subj) { return Subj.samples(6, 1); }

/// While fuzzing, generates the case's code once, and only as far as the chosen
/// oracles will look. They then find that run in the session.
void generateCodeOnce(Subject &Subj);

} // namespace miscount

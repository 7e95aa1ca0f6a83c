// The parts of round-trip for llvm-profdata's other jobs. Both take a profile
// that is well-formed.
#pragma once

#include "oracles/Oracle.h"

namespace miscount {

/// `show` prints what the file holds.
void checkListings(Subject &Subj, const Profile &Counts, Verdict &Result);

/// Changing the layout loses no sample, and a size limit only cold functions.
void checkRewrites(Subject &Subj, const Profile &Counts, Verdict &Result);

} // namespace miscount

#pragma once

#include "oracles/Oracle.h"
#include "oracles/Rule.h"

namespace miscount {

/// The function that the machine verifier or the stack dump names, if any.
StringRef failingFunction(StringRef Log);

/// Reports each run of the session so far that ended in the given way, under
/// the rule of \p Fallback's oracle that describeDeath() names. \p Fallback
/// takes any other cause.
Verdict reportRunsThatEnded(Observation::EndingKind Ending, const Session &S,
                            const Rule &Fallback);

/// What the machine verifier says of the function in which llc later crashes,
/// if that code is already invalid.
std::optional<Finding> invalidCodeBefore(const Finding &Crash, Harness &LLVM);

} // namespace miscount

// Settles labels with the fixed LLVM. A finding that only looks like a known
// bug is still there once that bug is fixed.
#pragma once

#include "oracles/Oracle.h"
#include "oracles/known/KnownBugs.h"

namespace miscount {

enum class Cure : uint8_t { Cured, Remains, CannotTell };

/// What the fixes together do to \p Found, which \p C gave. Only a finding of
/// the linked LLVM can be tried, and only if the fixed LLVM is built.
Cure tryFixes(ArrayRef<KnownBug> Bugs, const Finding &Found, const Case &C,
              const OracleSettings &Settings);

/// As matchKnownBug, but a bug with a fix explains nothing that outlasts it.
const KnownBug *settleKnownBug(ArrayRef<KnownBug> Bugs, const Finding &Found,
                               const Case &C, const OracleSettings &Settings);

} // namespace miscount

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

/// Whether \p Found is a pass's, and the release that the LLVM under test was
/// built from gets \p C right. Some passes have a bug that shows in most cases,
/// and no trait would keep that from hiding what a change to them breaks.
/// \p Earlier may hold the run that gave the finding, which saves repeating it.
bool isAbsentFromRelease(ArrayRef<KnownBug> Bugs, const Finding &Found,
                         const Case &C, const OracleSettings &Settings,
                         const Session *Earlier = nullptr);

/// As matchKnownBug, but a bug explains nothing that outlasts its fix, or that
/// is absent from the release.
const KnownBug *settleKnownBug(ArrayRef<KnownBug> Bugs, const Finding &Found,
                               const Case &C, const OracleSettings &Settings);

} // namespace miscount

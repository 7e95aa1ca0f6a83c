#pragma once

#include "oracles/Oracle.h"

namespace miscount {

/// \p C without the bodies of the functions that \p Found does not need, if it
/// is large and one of a few guesses at those is right. \p Found needs only its
/// signature and its function.
std::optional<Case> focusOn(const Finding &Found, const Case &C, Harness &LLVM,
                            OracleSettings Oracles);

} // namespace miscount

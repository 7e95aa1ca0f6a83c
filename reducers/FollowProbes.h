#pragma once

#include "harness/Session.h"

namespace miscount {

/// Where probes are yet to be inserted, a change to a function gives it another
/// checksum and other probe ids. This moves \p After's profile to those, for
/// each function whose profile fitted it in \p Before.
void followProbes(const Case &Before, Case &After, Harness &LLVM);

} // namespace miscount

#pragma once

#include "harness/Harness.h"
#include "oracles/Finding.h"

namespace miscount {

/// Ends a fuzzer that runs alone. ClusterFuzz tells bugs apart by the top of
/// the stack: for a crash that is LLVM's own, and otherwise names the oracle.
[[noreturn]] void abortFor(const Finding &Found);

} // namespace miscount

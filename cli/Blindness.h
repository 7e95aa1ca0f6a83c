// What cannot be checked on an LLVM, because it has no runner or lacks a part.
#pragma once

#include "cli/Commands.h"

namespace miscount {

/// Names the oracles of \p Targets that cannot apply on \p LLVM, with the
/// cause. Sets "runner" and "cannot_apply" in \p Fields. Empty if all can.
std::string describeBlindness(const Harness &LLVM, ArrayRef<Target> Targets,
                              json::Object &Fields);

} // namespace miscount

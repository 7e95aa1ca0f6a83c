#pragma once

#include "verdicts/known/KnownShapes.h"

namespace miscount {

/// The shapes of the known bugs in the AMDGPU back end. Each holds for IR and
/// for MIR. Null for another name.
KnownShape findKernelShape(StringRef Name);

} // namespace miscount

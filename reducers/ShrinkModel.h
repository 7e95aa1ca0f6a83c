#pragma once

#include "cases/Model.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <chrono>

namespace miscount {

using Clock = std::chrono::steady_clock;

/// Drops fields and lowers numbers while \p StillFails, to a fixed point or
/// until \p ShouldStop.
Model shrinkModel(const Model &Start,
                  llvm::function_ref<bool(const Model &)> StillFails,
                  llvm::function_ref<bool()> ShouldStop);

} // namespace miscount

// The ways to open an installed LLVM, beside openHarness().
#pragma once

#include "harness/runner/RunnerHarness.h"

namespace miscount {

/// Before any name that --llvm takes, this asks for spawned tools.
constexpr StringRef ToolsPrefix = "tools:";

/// As openHarness, which isolates each job.
Expected<std::unique_ptr<Harness>> openHarness(StringRef Name, Isolation Mode);

} // namespace miscount

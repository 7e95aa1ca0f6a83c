// Builds the runner of an installed LLVM, and keeps it in the cache.
#pragma once

#include "harness/Harness.h"

namespace miscount::runner {

constexpr unsigned FirstReleaseWithRunner = 19;

/// Whether the LLVM of \p Tools is recent, and has its libraries and headers.
bool canHaveRunner(const Harness &Tools);

/// The path of a runner that is as new as the LLVM of \p Tools. If that needs
/// building, says so on standard error.
Expected<std::string> prepareRunner(const Harness &Tools);

/// The same for a plugin: "stages" records those of opt, and "audit" works in a
/// user's build.
Expected<std::string> preparePlugin(const Harness &Tools, StringRef Name);

/// A failed build is tried again only when its LLVM changes, or after this.
void forgetFailedBuild(const Harness &Tools);

} // namespace miscount::runner

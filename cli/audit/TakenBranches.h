// Counts the jumps that a workload takes, with Valgrind's Callgrind.
#pragma once

#include "support/Support.h"

namespace miscount {

/// What goes before a command to leave its profiles in \p Folder. Empty without
/// Valgrind.
std::vector<std::string> callgrindCommand(StringRef Folder);

/// The jumps in the files that the audit's plugin has marked. Calls and returns
/// are none.
Expected<uint64_t> takenBranchesIn(StringRef Folder);

} // namespace miscount

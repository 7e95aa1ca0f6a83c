// Compares what two code generators print after each pass.
#pragma once

#include "support/Support.h"

namespace miscount {

/// The pass on each side from which the machine code differs for good, in what
/// bears on a difference of \p Kind. Both are empty if it ends alike.
std::pair<std::string, std::string>
firstMachinePassApart(StringRef LogOfA, StringRef LogOfB, StringRef Kind);

} // namespace miscount

#pragma once

#include "support/Support.h"

namespace miscount {

/// Whether FileCheck accepts \p Output. Absent if \p Checks are malformed.
std::optional<bool> matchesChecks(ArrayRef<std::string> Checks,
                                  StringRef Output);

} // namespace miscount

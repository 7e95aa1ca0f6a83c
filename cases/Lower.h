#pragma once

#include "cases/Draft.h"

namespace miscount {

Draft lower(const Model &M, const Capabilities &Caps);

/// \p M with only what its target reads, and with its numbers in range.
Model normalized(const Model &M);

} // namespace miscount

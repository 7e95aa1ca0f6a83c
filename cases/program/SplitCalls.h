#pragma once

#include "support/Support.h"

namespace miscount {

/// Puts a branch before \p Percent of the probed calls in a generated module,
/// with a copy of the call on either side. The copies share its probe, as they
/// do after a pass has copied a call and the factors were updated.
std::string splitCalls(StringRef Module, unsigned Percent);

} // namespace miscount

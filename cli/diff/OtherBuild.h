// The LLVM that is linked into another build of miscount. Unlike an llc, it
// shows its clusters and FS discriminators.
#pragma once

#include "harness/Harness.h"

namespace miscount {

/// As openHarness, but \p Name may also be another miscount or its folder.
Expected<std::unique_ptr<Harness>> openHarnessOrBuild(StringRef Name);

} // namespace miscount

// The LLVM that is linked into another build of miscount. Unlike an llc, it
// shows its clusters and FS discriminators.
#pragma once

#include "harness/Harness.h"

namespace miscount {

/// Equal in two builds that pack jobs and observations alike.
std::string formatMark();

/// \p Program is the other build's miscount.
Expected<std::unique_ptr<Harness>> openBuild(StringRef Program);

/// As openHarness, but \p Name may also be another miscount or its folder.
Expected<std::unique_ptr<Harness>> openHarnessOrBuild(StringRef Name);

} // namespace miscount

// The LLVM that is linked into another build of miscount. Unlike an llc, it
// shows its clusters and FS discriminators.
#pragma once

#include "harness/Harness.h"

namespace miscount {

/// Equal in two builds that can read each other's jobs and observations. A
/// field that is added at the end of either leaves it as it is.
constexpr StringRef FormatMark = "0.1.0-4";

/// \p Program is the other build's miscount.
Expected<std::unique_ptr<Harness>> openBuild(StringRef Program);

/// As openHarness, but \p Name may also be another miscount or its folder.
Expected<std::unique_ptr<Harness>> openHarnessOrBuild(StringRef Name);

} // namespace miscount

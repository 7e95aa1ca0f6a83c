// What Job::Passes may be in a ConvertProfile job.
#pragma once

#include "support/Support.h"

namespace miscount {

/// Reads the written profile again, and gives it as text. One job holds both
/// steps so that one test can show both.
constexpr StringRef ReadBackStep = "read-back";

/// Writes only the part of a binary profile that a module would load if
/// Job::Modules were the names of its functions. LLVM's tools lack it.
constexpr StringRef CutStep = "cut";

/// Each gives what `llvm-profdata show` prints of the written profile with that
/// option.
constexpr StringRef ShowRecords = "--all-functions",
                    ShowJSON = "--show-format=json",
                    ShowSections = "--show-sec-info-only",
                    ShowSymbols = "--show-prof-sym-list";

} // namespace miscount

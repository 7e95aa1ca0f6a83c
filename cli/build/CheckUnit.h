#pragma once

#include "cli/build/BuildPlan.h"

namespace miscount {

/// Compiles and checks one unit. Of all the units that share the folder
/// \p Claims, the first to meet a bug saves it in the folder of --out.
FileResult checkUnit(const Unit &Work, const Options &O,
                     const OracleSettings &Settings, StringRef Claims);

} // namespace miscount

#pragma once

#include "harness/Harness.h"

namespace miscount {

/// \p Passes with the nesting that opt gives them when they stand alone, such
/// as "function(gvn,sroa)". In that form they mean the same beside a module
/// pass.
/// \p Flags name the plugins. What opt does not take comes back unchanged.
std::string asModulePasses(StringRef Passes, FlagList Flags, Harness &LLVM);

} // namespace miscount

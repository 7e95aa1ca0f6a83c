// Control experiments. A crash or a hang seldom names a function, so it is a
// known bug only if it goes away once that bug's trigger is taken out.
#pragma once

#include "harness/Harness.h"
#include "oracles/Finding.h"

namespace miscount {

/// Whether \p Control is an option such as "-x=false", or names a change.
bool isControl(StringRef Control);

/// Takes a trigger out of the runs that show \p Found. False if \p Control is
/// not for such a finding, which it then neither confirms nor rules out.
bool applyControl(StringRef Control, Finding &Found, Harness &LLVM);

/// Whether the runs of \p Found now clearly do without its failure.
bool isGone(const Finding &Found, Harness &LLVM);

} // namespace miscount

// What the oracles know of LLVM's passes. A pass that is not named here, such
// as a plugin, is held to every rule.
#pragma once

#include "support/Support.h"

namespace miscount {

/// The name that -passes has for the class \p Class, or else its words.
std::string pipelineNameOf(StringRef Class);

/// It takes its weights from a profile, and not from its input.
bool loadsProfile(StringRef Pass);
/// It goes by the profile summary to know how often a call runs.
bool inlines(StringRef Pass);
/// It copies a function's body for some of its callers.
bool copiesFunctions(StringRef Pass);
/// It copies a loop's body for each value of an invariant condition.
bool copiesLoops(StringRef Pass);
/// It shares out a loop's iterations, of which the weights give only the mean.
bool dividesIterations(StringRef Pass);
/// Whether it uses what a callee returns without inlining it.
bool knowsResults(StringRef Pass);

} // namespace miscount

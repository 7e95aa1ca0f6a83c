// What the oracles know of LLVM's passes. Any other pass, such as a plugin's,
// is held to every rule, whatever its name.
#pragma once

#include "support/Support.h"

namespace miscount {

/// The name that -passes has for the class \p Class, or else its words.
std::string pipelineNameOf(StringRef Class);

/// Whether the linked LLVM has a pass of this class.
bool isClassOfLLVM(StringRef Class);

struct PassKind {
  explicit PassKind(StringRef Class);

  /// It takes its weights from a profile, and not from its input.
  bool LoadsProfile;
  /// It goes by the profile summary to know how often a call runs.
  bool Inlines;
  /// It uses what a callee returns without inlining it.
  bool KnowsResults;
  /// It copies a function's body for some of its callers.
  bool CopiesFunctions;
  /// It may replace a function by an equal one, as any pass of a plugin may.
  bool MergesFunctions;
  /// It copies a loop's body for each value of an invariant condition.
  bool CopiesLoops;
  /// It shares out a loop's iterations, of which the weights give only the
  /// mean.
  bool DividesIterations;
};

} // namespace miscount

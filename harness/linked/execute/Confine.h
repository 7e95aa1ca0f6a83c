// Rewrites functions so that they count what they do, and can do nothing else.
// A stored case must never be a way to run code: what is not known to be
// harmless is refused, and the rest keeps to the Sandbox.
#pragma once

#include "harness/linked/execute/Environment.h"

namespace miscount::linked {

struct ConfinedModule {
  std::vector<RunCounter> Counters;
  ConstantLines Constants;
};

/// Fails at what cannot be confined, with a reason that holds no names.
Error checkConfinable(const llvm::Module &M, const Environment &Shared);

/// Moves the bodies of \p M, which has passed that check, into \p Into. Each
/// root gets a function without arguments that is named \p Prefix and its own
/// name.
ConfinedModule confine(llvm::Module &M, Environment &Shared, StringRef Prefix,
                       llvm::Module &Into);

/// Whether \p Call only tells the optimiser something.
bool isHint(const llvm::CallBase &Call);

} // namespace miscount::linked

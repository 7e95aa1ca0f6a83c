// Rewrites functions so that they count what they do, and can do nothing else.
// A stored case must never be a way to run code: what is not known to be
// harmless is refused, and the rest keeps to the Sandbox.
#pragma once

#include "harness/linked/execute/Environment.h"

namespace llvm {
class Instruction;
class Type;
} // namespace llvm

namespace miscount::linked {

struct ConfinedModule {
  std::vector<RunCounter> Counters;
  ConstantLines Constants;
  /// Nothing was left out, so its results mean something.
  bool IsWhole = true;
};

/// Why \p F cannot be confined, without names; empty if it can. What is not
/// listed as harmless may still be left out, if \p Needed does without it.
StringRef obstacleIn(const llvm::Function &F, const Slice &Needed);
bool isListed(const llvm::Instruction &I);
/// Whether a value of this type can be held in registers.
bool isPlain(llvm::Type *Of);
/// Whether \p Call only tells the optimiser something.
bool isHint(const llvm::CallBase &Call);

/// Moves the bodies of \p M, which have no obstacle, into \p Into. Each root
/// gets a function without arguments that is named \p Prefix and its own name.
/// If \p Doubts, the code tells the sandbox when it makes poison.
ConfinedModule confine(llvm::Module &M, Environment &Shared, StringRef Prefix,
                       bool Doubts, llvm::Module &Into);

} // namespace miscount::linked

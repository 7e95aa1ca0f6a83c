// Where a program leaves LLVM a choice. Passes may use it, so such a run says
// nothing of what they must keep.
#pragma once

#include "llvm/IR/IRBuilder.h"

namespace miscount::linked {

/// Adds code that tells whether \p I makes poison or is undefined, as an i1 or
/// a vector of them. Null if it never is, or only by what memory it touches.
llvm::Value *makesPoison(llvm::Instruction &I, llvm::IRBuilder<> &Build);

/// Why \p F may have other right results than a run shows, even though that
/// makes no poison; empty if it has none.
llvm::StringRef whyLoose(const llvm::Function &F);

} // namespace miscount::linked

// Notes on each branch which passes have made, copied and reweighted it.
#pragma once

#include "harness/audit/BranchSites.h"

namespace llvm {
class Instruction;
class PassInstrumentationCallbacks;
} // namespace llvm

namespace miscount::audit {

/// A conditional branch, a switch, or a select with one condition.
bool isSite(const llvm::Instruction &I);

/// The history is metadata, so it is copied with its branch and outlasts a
/// link.
void recordHistories(llvm::PassInstrumentationCallbacks &Callbacks);

BranchHistory historyOf(const llvm::Instruction &Site);

} // namespace miscount::audit

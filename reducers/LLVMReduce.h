#pragma once

#include "harness/Harness.h"
#include "reducers/Search.h"

namespace miscount {

/// Lets \p LLVM's own llvm-reduce offer its candidates to \p S. It knows MIR
/// and all of IR, but needs a process and many more tests for each step.
/// Returns whether the case shrank.
bool runLLVMReduce(Search &S, const Harness &LLVM);

} // namespace miscount

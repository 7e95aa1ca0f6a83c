#pragma once

#include "cases/training/FlowGraph.h"
#include "harness/Session.h"

namespace miscount {

/// Fills in what only LLVM can supply: probe ids and checksums, FS
/// discriminators, and which options exist. If LLVM dies on the way, the result
/// is a case that shows it.
Case complete(const Draft &D, Session &S);

FlowGraph flowGraphOf(ArrayRef<MachineBlock> Blocks);

/// Where an FS profile keeps the count of \p I: the inlined calls from the
/// outside in, and last its own site. Empty if it has none.
std::vector<ContextFrame> profilePathOf(const MachineInstruction &I,
                                        bool ByProbe);

} // namespace miscount

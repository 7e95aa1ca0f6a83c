// Questions about a file of IR or MIR that LLVM may not have printed. They need
// no ir::Module, allow any indentation, and are not misled by comments.
#pragma once

#include "support/Support.h"

namespace miscount::ir {

std::optional<StringRef> tripleOf(StringRef Source);

/// Whether \p Name, a triple or an -march, is for AMD's GPUs since GCN. The
/// LLVM that is linked need not know it: after 22 they begin as "amdgpu9.00"
/// does.
inline bool namesAMDGPU(StringRef Name) {
  return Name.starts_with("amdgcn") || Name.starts_with("amdgpu");
}

/// The line that gives the data layout, with its newline; empty without one.
StringRef dataLayoutLine(StringRef Source);

bool definesFunction(StringRef Source);

/// Whether pseudo probes have been inserted.
bool hasProbeDescriptors(StringRef Source);

/// \p Key has no character that LLVM would escape.
bool hasModuleFlag(StringRef Source, StringRef Key);

/// Whether \p Line is a debug record, a debug intrinsic or their like in MIR.
bool isDebugInstruction(StringRef Line);
std::string withoutDebugInstructions(StringRef Module);

} // namespace miscount::ir

#pragma once

#include "support/Support.h"

namespace llvm {
class MachineFunction;
} // namespace llvm

namespace miscount::linked {

/// As much of the function's MIR as mir::readFunctions() takes. LLVM's printer
/// costs several times as much, and prints addresses.
std::string printCode(const llvm::MachineFunction &MF);
/// The same with only the opcodes, and the operands of waits.
std::string printWaits(const llvm::MachineFunction &MF);

} // namespace miscount::linked

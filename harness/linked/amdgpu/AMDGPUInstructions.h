// Reads AMDGPU machine instructions from their operands and LLVM's generated
// tables alone, without the hooks of SIInstrInfo.
#pragma once

#include "harness/traces/ScheduleTrace.h"
#include "llvm/ADT/DenseMap.h"
#include <map>

namespace llvm {
class MachineInstr;
class MachineMemOperand;
} // namespace llvm

namespace miscount::linked {

/// Serves one function, and takes the instructions of a block in their order.
class InstructionReader {
public:
  ScheduledInstruction instruction(const llvm::MachineInstr &MI);
  RegionAccess access(const llvm::MachineInstr &MI);

private:
  void readRegisters(const llvm::MachineInstr &MI, ScheduledInstruction &Into);
  void readMemory(const llvm::MachineInstr &MI, ScheduledInstruction &Into);
  void readFootprints(const llvm::MachineInstr &MI,
                      const llvm::MachineMemOperand &Memory,
                      ScheduledInstruction &Into);
  void readRegisterFootprint(const llvm::MachineInstr &MI, unsigned Claim,
                             ScheduledInstruction &Into);
  /// A number from one up that stands for \p Key.
  unsigned numberOf(std::vector<uintptr_t> Key);

  std::map<std::vector<uintptr_t>, unsigned> Numbers;
  /// For an origin made of registers, the first claim about where it points.
  llvm::DenseMap<unsigned, unsigned> Claims;
  /// How often each cell has been written so far.
  llvm::DenseMap<RegisterCell, unsigned> Versions;
};

} // namespace miscount::linked

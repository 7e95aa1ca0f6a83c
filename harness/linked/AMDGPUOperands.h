// Finds the operands of AMDGPU's memory instructions.
#pragma once

#include "harness/ScheduleTrace.h"

namespace llvm {
class MachineInstr;
class MachineOperand;
} // namespace llvm

namespace miscount::linked {

/// The operands that say where an instruction accesses memory, and how much.
struct AccessOperands {
  RegionAccess::FamilyKind Family = RegionAccess::Other;
  /// Both may hold nulls, for operands that the instruction lacks.
  llvm::SmallVector<const llvm::MachineOperand *, 4> Bases, Data;
  int64_t Offset = 0;
};

AccessOperands accessOperands(const llvm::MachineInstr &MI);

StringRef opcodeName(const llvm::MachineInstr &MI);

} // namespace miscount::linked

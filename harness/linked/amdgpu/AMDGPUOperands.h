// Finds the operands of AMDGPU's memory instructions.
#pragma once

#include "harness/traces/ScheduleTrace.h"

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
  /// The address of a two-offset form, whether its halves are neighbours or
  /// not.
  const llvm::MachineOperand *PairBase = nullptr;
  /// Its offsets, as they are encoded.
  int64_t PairOffsets[2] = {};
  /// A register that a scalar load adds, and that clustering ignores.
  const llvm::MachineOperand *ScalarOffset = nullptr;
};

AccessOperands accessOperands(const llvm::MachineInstr &MI);

StringRef opcodeName(const llvm::MachineInstr &MI);

/// As in MIR, without flags, classes and implicit operands.
std::string textOf(const llvm::MachineInstr &MI);

} // namespace miscount::linked

#pragma once

#include "harness/linked/amdgpu/AMDGPUInstructions.h"

namespace llvm {
class MachineBasicBlock;
class MachineFunction;
class ScheduleDAGInstrs;
class ScheduleDAGMutation;
} // namespace llvm

namespace miscount::linked {

/// The function that a watched scheduler is at work on.
class Recording {
public:
  Recording(const llvm::MachineFunction &MF, bool IsAfterAllocation);

  void cluster(llvm::ScheduleDAGInstrs &DAG, llvm::ScheduleDAGMutation *Real,
               bool OfLoads);
  ScheduledFunction finish(const llvm::MachineFunction &MF);
  unsigned positionOf(const llvm::MachineInstr &MI) const;

  /// Not part of the watcher, where a crash would leave it dangling.
  static std::optional<Recording> Current;

  ScheduledFunction Result;
  llvm::DenseMap<const llvm::MachineBasicBlock *, unsigned> BlockPositions;
  /// How far a scheduler with stages has come.
  unsigned BlocksListed = 0, RegionsLeft = 0;

private:
  /// Rematerialisation reuses the addresses of instructions that it erases.
  using Identity = std::pair<const llvm::MachineInstr *, unsigned>;
  static Identity identityOf(const llvm::MachineInstr &MI);
  ClusterStep describeRegion(const llvm::ScheduleDAGInstrs &DAG, bool OfLoads);

  InstructionReader Reader;
  llvm::DenseMap<Identity, unsigned> Positions;
};

} // namespace miscount::linked

// Works out which bytes the loads and stores of a function in SSA form touch.
#pragma once

#include "harness/traces/ScheduleTrace.h"
#include <map>

namespace llvm {
class MachineFunction;
class MachineInstr;
} // namespace llvm

namespace miscount::linked {

/// Gives one address one origin, also after a pass has changed the function.
class AddressReader {
public:
  explicit AddressReader(const llvm::MachineFunction &MF);

  /// Those whose opcode gives their size, as the function now has them.
  std::vector<EncodedAccess> accesses();

private:
  void readEncoding(const llvm::MachineInstr &MI, unsigned Bytes,
                    EncodedAccess &Into);
  void readMemoryOperands(const llvm::MachineInstr &MI, EncodedAccess &Into);
  unsigned numberOf(std::vector<uint64_t> Key);

  const llvm::MachineFunction &MF;
  /// The virtual registers that the function had at first.
  unsigned OldRegisters;
  std::map<std::vector<uint64_t>, unsigned> Numbers;
};

} // namespace miscount::linked

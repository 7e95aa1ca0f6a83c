// All that compiled code can touch. It is handed numbers for addresses, and
// calls the hooks below to count, to reach memory and to get its inputs.
#pragma once

#include "support/Support.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"

namespace miscount::linked {

/// Gives a global the same address in every module of a job.
class AddressBook {
public:
  static constexpr uint64_t LineBytes = 64, LargestGlobal = 1 << 16;
  /// What a pointer from outside may point to.
  static constexpr uint64_t Outside = 0xE0000;

  uint64_t addressOf(StringRef Name, uint64_t Bytes = 1);

private:
  llvm::StringMap<uint64_t> Addresses;
  uint64_t Next = 0x1000;
};

/// The bytes of a module's constants, by the address of each line.
using ConstantLines =
    llvm::DenseMap<uint64_t, std::array<uint64_t, AddressBook::LineBytes / 8>>;

/// Decides what a run gets from outside.
class InputSource {
public:
  virtual ~InputSource() = default;
  /// Absent if the run should end, because it has asked too often.
  virtual std::optional<uint64_t> next(unsigned Input) = 0;
  /// What memory holds before it is written.
  virtual uint64_t wordAt(uint64_t Address) = 0;
};

class Sandbox {
public:
  enum Ending : uint8_t {
    Returned,
    /// It reached `unreachable`, so it is no run of the program.
    Undefined,
    /// It took too long, or an exception passed through a plain call.
    Abandoned,
  };

  /// Calls \p Root, and adds to \p Counts.
  static Ending run(void (*Root)(), const ConstantLines &Constants,
                    InputSource &Inputs, std::vector<uint32_t> &Counts,
                    uint64_t &Fuel);

  // The hooks. Each takes and gives 64-bit numbers.
  static uint64_t count(uint64_t Counter);
  static uint64_t choose(uint64_t Input);
  /// The place on this machine of at most LargestAccess bytes.
  static uint64_t locate(uint64_t Address, uint64_t Bytes);
  static uint64_t allocate(uint64_t Bytes);
  static uint64_t fill(uint64_t To, uint64_t Byte, uint64_t Bytes);
  static uint64_t copy(uint64_t To, uint64_t From, uint64_t Bytes);
  static uint64_t raise(uint64_t Throws);
  /// Whether the last call has thrown.
  static uint64_t land();
  static uint64_t stop(uint64_t How);

  static constexpr uint64_t LargestAccess = 1024;
};

} // namespace miscount::linked

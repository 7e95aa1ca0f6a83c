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
  /// No object lies below this address.
  static constexpr uint64_t First = 0x1000;
  /// What a pointer in memory may point to.
  static constexpr uint64_t Heap = 0x68000;
  /// The object that the argument at \p Index points into.
  static constexpr uint64_t objectOf(unsigned Index) {
    return 0x81000 + Index % 15 * 0x8000;
  }

  uint64_t addressOf(StringRef Name, uint64_t Bytes = 1);

private:
  llvm::StringMap<uint64_t> Addresses;
  uint64_t Next = First;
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

  struct Outcome {
    Ending How = Returned;
    /// It has made poison, or has used an address that lies in no object.
    bool IsDoubtful = false;
    /// What it returned, and hashes of its opaque calls and of what it stored.
    uint64_t Result = 0, Calls = 0, Stores = 0;

    auto effects() const { return std::tie(How, Result, Calls, Stores); }
  };

  /// Calls \p Root, and adds to \p Counts.
  static Outcome run(void (*Root)(), const ConstantLines &Constants,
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
  static uint64_t doubt(uint64_t IsDoubtful);
  /// Takes note of a callee or an argument, or of a part of the root's result.
  static uint64_t passOut(uint64_t Value);
  static uint64_t giveBack(uint64_t Value);

  static constexpr uint64_t LargestAccess = 1024;
};

} // namespace miscount::linked

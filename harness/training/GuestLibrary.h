// The part of the C library that an emulated program can call.
#pragma once

#include "support/Support.h"
#include <map>

namespace miscount {

class GuestLibrary {
public:
  /// The program has \p Memory at \p Start. The heap lies inside that.
  GuestLibrary(llvm::MutableArrayRef<char> Memory, uint64_t Start,
               uint64_t HeapStart, uint64_t HeapEnd)
      : Memory(Memory), Start(Start), HeapNext(HeapStart), HeapEnd(HeapEnd) {}

  /// Absent for a function that is not here.
  std::optional<uint64_t> call(StringRef Name, uint64_t A, uint64_t B,
                               uint64_t C);

  /// A call was given memory that the program does not have.
  bool HasFaulted = false;

private:
  /// Empty after a fault.
  llvm::MutableArrayRef<char> bytesAt(uint64_t Address, uint64_t Size);
  StringRef stringAt(uint64_t Address, uint64_t MostBytes = UINT64_MAX);
  void copy(uint64_t To, uint64_t From, uint64_t Size);
  uint64_t allocate(uint64_t Size);

  llvm::MutableArrayRef<char> Memory;
  uint64_t Start, HeapNext, HeapEnd;
  std::map<uint64_t, uint64_t> Allocations;
  uint32_t Seed = 1;
};

} // namespace miscount

#include "harness/training/GuestLibrary.h"
#include "llvm/Support/MathExtras.h"
#include <cstring>

namespace miscount {

llvm::MutableArrayRef<char> GuestLibrary::bytesAt(uint64_t Address,
                                                  uint64_t Size) {
  uint64_t Offset = Address - Start;
  if (Offset <= Memory.size() && Size <= Memory.size() - Offset)
    return Memory.slice(Offset, Size);
  HasFaulted |= Size > 0;
  return {};
}

StringRef GuestLibrary::stringAt(uint64_t Address, uint64_t MostBytes) {
  auto Rest =
      bytesAt(Address, std::min(MostBytes, Start + Memory.size() - Address));
  return StringRef(Rest.data(), Rest.size()).split('\0').first;
}

void GuestLibrary::copy(uint64_t To, uint64_t From, uint64_t Size) {
  auto Source = bytesAt(From, Size), Target = bytesAt(To, Size);
  if (Size && !HasFaulted)
    std::memmove(Target.data(), Source.data(), Size);
}

/// Nothing is used twice, so all memory is zero at first.
uint64_t GuestLibrary::allocate(uint64_t Size) {
  if (Size >= HeapEnd - HeapNext - 16)
    return 0;
  Allocations[HeapNext] = Size;
  return std::exchange(HeapNext, llvm::alignTo(HeapNext + Size + 1, 16));
}

std::optional<uint64_t> GuestLibrary::call(StringRef Name, uint64_t A,
                                           uint64_t B, uint64_t C) {
  auto Is = [&](std::initializer_list<StringRef> Names) {
    return llvm::is_contained(Names, Name);
  };
  auto Text = [&](uint64_t Address) {
    auto Bytes = bytesAt(Address, C);
    return StringRef(Bytes.data(), Bytes.size());
  };
  if (Is({"memcpy", "memmove"}))
    return copy(A, B, C), A;
  if (Is({"memset"}))
    return llvm::fill(bytesAt(A, C), char(B)), A;
  if (Is({"memcmp", "bcmp"}))
    return Text(A).compare(Text(B));
  if (Is({"strlen"}))
    return stringAt(A).size();
  if (Is({"strcmp"}))
    return stringAt(A).compare(stringAt(B));
  if (Is({"strncmp"}))
    return stringAt(A, C).compare(stringAt(B, C));
  if (Is({"strcpy"}))
    return copy(A, B, stringAt(B).size() + 1), A;
  if (Is({"malloc", "_Znwm", "_Znam"}))
    return allocate(A);
  if (Is({"calloc"}))
    return allocate(llvm::SaturatingMultiply(A, B));
  if (Is({"realloc"})) {
    uint64_t Moved = allocate(B);
    copy(Moved, A, Moved ? std::min(B, Allocations[A]) : 0);
    return Moved;
  }
  if (Is({"srand"}))
    return Seed = A;
  if (Is({"rand"}))
    return (Seed = Seed * 1664525 + 1013904223) >> 8;
  // The optimiser turns these into each other, or drops them.
  if (Is({"free", "_ZdlPv", "_ZdlPvm", "_ZdaPv", "_ZdaPvm", "printf", "puts",
          "putchar", "putc", "fprintf", "fputs", "fputc", "fwrite"}))
    return 0;
  return std::nullopt;
}

} // namespace miscount

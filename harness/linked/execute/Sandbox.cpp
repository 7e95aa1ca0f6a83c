#include "harness/linked/execute/Sandbox.h"
#include "llvm/Support/MathExtras.h"
#include <csetjmp>

namespace miscount::linked {

static constexpr uint64_t LineBytes = AddressBook::LineBytes;
/// Addresses wrap around at this size.
static constexpr uint64_t MemoryBytes = 1 << 21, StackStart = MemoryBytes / 2;
static constexpr uint64_t MostHostStack = 1 << 19;

uint64_t AddressBook::addressOf(StringRef Name, uint64_t Bytes) {
  auto [Entry, IsNew] = Addresses.try_emplace(Name, Next);
  if (IsNew)
    Next += llvm::alignTo(std::min(Bytes, LargestGlobal) + 1, LineBytes);
  return Entry->second;
}

namespace {

struct RunState {
  const ConstantLines *Constants;
  InputSource *Inputs;
  std::vector<uint32_t> *Counts;
  uint64_t *Fuel;
  uintptr_t HostStack;
  uint64_t StackTop = StackStart;
  bool IsThrowing = false;
  Sandbox::Ending How = Sandbox::Returned;
};

} // namespace

static RunState Current;
static std::jmp_buf Exit;

/// A line is filled when a run first touches it, so runs start at no cost.
static uint64_t RunNumber = 0;
static uint64_t FilledIn[(MemoryBytes + Sandbox::LargestAccess) / LineBytes];
static uint64_t Memory[(MemoryBytes + Sandbox::LargestAccess) / 8];

Sandbox::Ending Sandbox::run(void (*Root)(), const ConstantLines &Constants,
                             InputSource &Inputs, std::vector<uint32_t> &Counts,
                             uint64_t &Fuel) {
  Current = {&Constants, &Inputs, &Counts, &Fuel,
             reinterpret_cast<uintptr_t>(__builtin_frame_address(0))};
  ++RunNumber;
  if (!setjmp(Exit))
    Root();
  return Current.How;
}

uint64_t Sandbox::stop(uint64_t How) {
  Current.How = Ending(How);
  std::longjmp(Exit, 1);
}

static void spend(uint64_t Fuel) {
  if (*Current.Fuel < Fuel)
    Sandbox::stop(Sandbox::Abandoned);
  *Current.Fuel -= Fuel;
}

uint64_t Sandbox::count(uint64_t Counter) {
  auto Here = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  if (Current.IsThrowing || Current.HostStack - Here > MostHostStack ||
      Counter >= Current.Counts->size())
    stop(Abandoned);
  spend(1);
  return ++(*Current.Counts)[Counter];
}

uint64_t Sandbox::choose(uint64_t Input) {
  std::optional<uint64_t> Value = Current.Inputs->next(Input);
  return Value ? *Value : stop(Abandoned);
}

uint64_t Sandbox::locate(uint64_t Address, uint64_t Bytes) {
  Address %= MemoryBytes;
  for (uint64_t Line = Address / LineBytes; Line * LineBytes < Address + Bytes;
       ++Line) {
    if (std::exchange(FilledIn[Line], RunNumber) == RunNumber)
      continue;
    uint64_t Start = Line * LineBytes;
    auto Constant = Current.Constants->find(Start);
    for (uint64_t Word = 0; Word < LineBytes / 8; ++Word)
      Memory[Start / 8 + Word] = Constant != Current.Constants->end()
                                     ? Constant->second[Word]
                                     : Current.Inputs->wordAt(Start + Word * 8);
  }
  return reinterpret_cast<uintptr_t>(Memory) + Address;
}

static uint8_t &byteAt(uint64_t Address) {
  return *reinterpret_cast<uint8_t *>(Sandbox::locate(Address, 1));
}

uint64_t Sandbox::allocate(uint64_t Bytes) {
  if (Bytes >= MemoryBytes - Current.StackTop)
    stop(Abandoned);
  return std::exchange(Current.StackTop,
                       llvm::alignTo(Current.StackTop + Bytes + 1, 16));
}

uint64_t Sandbox::fill(uint64_t To, uint64_t Byte, uint64_t Bytes) {
  spend(Bytes);
  for (uint64_t At = 0; At < Bytes; ++At)
    byteAt(To + At) = Byte;
  return 0;
}

uint64_t Sandbox::copy(uint64_t To, uint64_t From, uint64_t Bytes) {
  spend(Bytes);
  for (uint64_t Done = 0; Done < Bytes; ++Done) {
    uint64_t At = To < From ? Done : Bytes - 1 - Done;
    byteAt(To + At) = byteAt(From + At);
  }
  return 0;
}

uint64_t Sandbox::raise(uint64_t Throws) { return Current.IsThrowing = Throws; }

uint64_t Sandbox::land() { return std::exchange(Current.IsThrowing, false); }

} // namespace miscount::linked

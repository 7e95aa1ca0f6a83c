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
  Sandbox::Outcome Seen;
};

} // namespace

static RunState Current;
static std::jmp_buf Exit;

/// A line is filled when a run first touches it, so runs start at no cost.
static uint64_t RunNumber = 0;
static uint64_t FilledIn[(MemoryBytes + Sandbox::LargestAccess) / LineBytes];
static uint64_t Memory[(MemoryBytes + Sandbox::LargestAccess) / 8];
/// The words outside the stack that this run has touched, as it found them.
static std::vector<std::pair<uint64_t, uint64_t>> Touched;

/// Passes move things about on the stack, so all its addresses count as one.
static uint64_t withoutStack(uint64_t Value) {
  return Value >= StackStart && Value <= Current.StackTop ? StackStart : Value;
}

static uint64_t mixed(uint64_t Hash, uint64_t Value) {
  return llvm::rotl(Hash, 23) * 0x9E3779B97F4A7C15 + withoutStack(Value);
}

Sandbox::Outcome Sandbox::run(void (*Root)(), const ConstantLines &Constants,
                              InputSource &Inputs,
                              std::vector<uint32_t> &Counts, uint64_t &Fuel) {
  Current = {&Constants, &Inputs, &Counts, &Fuel,
             reinterpret_cast<uintptr_t>(__builtin_frame_address(0))};
  ++RunNumber;
  Touched.clear();
  if (!setjmp(Exit))
    Root();
  for (auto [Word, Found] : Touched)
    if (Memory[Word] != Found)
      Current.Seen.Stores += mixed(mixed(Word, Memory[Word]), 0);
  return Current.Seen;
}

uint64_t Sandbox::stop(uint64_t How) {
  Current.Seen.How = Ending(How);
  std::longjmp(Exit, 1);
}

uint64_t Sandbox::doubt(uint64_t IsDoubtful) {
  return Current.Seen.IsDoubtful |= IsDoubtful != 0;
}

uint64_t Sandbox::passOut(uint64_t Value) {
  return Current.Seen.Calls = mixed(Current.Seen.Calls, Value);
}

uint64_t Sandbox::giveBack(uint64_t Value) {
  return Current.Seen.Result = mixed(Current.Seen.Result, Value);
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
  doubt(Address < AddressBook::First || Address >= Current.StackTop);
  Address %= MemoryBytes;
  for (uint64_t Line = Address / LineBytes; Line * LineBytes < Address + Bytes;
       ++Line) {
    if (std::exchange(FilledIn[Line], RunNumber) == RunNumber)
      continue;
    uint64_t Start = Line * LineBytes;
    auto Constant = Current.Constants->find(Start);
    for (uint64_t Word = Start / 8; Word < (Start + LineBytes) / 8; ++Word)
      if (Start >= StackStart)
        Memory[Word] = 0;
      else
        Touched.emplace_back(Word, Memory[Word] =
                                       Constant != Current.Constants->end()
                                           ? Constant->second[Word - Start / 8]
                                           : Current.Inputs->wordAt(Word * 8));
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

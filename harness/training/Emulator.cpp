#include "harness/training/Emulator.h"
#include "harness/training/GuestLibrary.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/Memory.h"
#include <unicorn/unicorn.h>

namespace miscount {

/// `main` is called from here, and returns here.
static constexpr uint64_t Caller = Executable::Base - Executable::ImportSize;
static constexpr uint64_t HeapBytes = 64 << 20, StackBytes = 8 << 20;

namespace {

class Emulator {
public:
  Emulator(const Executable &Binary, uc_engine *Engine,
           llvm::MutableArrayRef<char> Memory, uint64_t HeapStart)
      : Binary(Binary), Engine(Engine),
        Library(Memory, Binary.DataStart, HeapStart, HeapStart + HeapBytes) {
    Result.Sizes.resize(Binary.CodeEnd - Executable::CodeStart);
  }

  void step(uint64_t Address, unsigned Size);

  EmulatedRun Result;
  uint64_t StepsLeft = 0;
  bool HasEnded = false;

private:
  uint64_t read(int Register) {
    uint64_t Value = 0;
    uc_reg_read(Engine, Register, &Value);
    return Value;
  }
  void stop() {
    HasEnded = true;
    uc_emu_stop(Engine);
  }
  void callLibrary(uint64_t Address);

  const Executable &Binary;
  uc_engine *Engine;
  GuestLibrary Library;
  uint64_t Last = Caller, Following = 0;
};

} // namespace

/// Absent for an instruction that may go on with the next.
static std::optional<TakenBranch::KindType> transferOf(StringRef Code) {
  Code = Code.drop_while([](char Byte) {
    return (Byte & 0xF0) == 0x40 ||
           StringRef("\x2E\x3E\x66\xF2\xF3").contains(Byte);
  });
  uint8_t Opcode = Code[0];
  unsigned Extension = Opcode == 0xFF ? uint8_t(Code[1]) >> 3 & 7 : 0;
  if (Opcode == 0xE8 || Extension == 2)
    return TakenBranch::Call;
  if (Opcode == 0xC2 || Opcode == 0xC3)
    return TakenBranch::Return;
  if (Opcode == 0xE9 || Opcode == 0xEB || Extension == 4)
    return TakenBranch::Jump;
  return std::nullopt;
}

void Emulator::callLibrary(uint64_t Address) {
  size_t Index = (Address - Executable::ImportStart) / Executable::ImportSize;
  if (Address == Caller) {
    Result.Status = read(UC_X86_REG_RAX);
    return stop();
  }
  StringRef Name =
      Index < Binary.Imports.size() ? Binary.Imports[Index].c_str() : "";
  if (Name == "exit" || Name == "_exit") {
    Result.Status = read(UC_X86_REG_RDI);
    return stop();
  }
  if (llvm::is_contained({"", "abort", "__assert_fail", "__cxa_throw",
                          "longjmp", "_longjmp", "siglongjmp"},
                         Name)) {
    Result.Problem = "the program aborts, throws or calls longjmp";
    return stop();
  }
  std::optional<uint64_t> Value = Library.call(
      Name, read(UC_X86_REG_RDI), read(UC_X86_REG_RSI), read(UC_X86_REG_RDX));
  if (!Value)
    ++Result.OpaqueCalls[Name.str()];
  uc_reg_write(Engine, UC_X86_REG_RAX, &Value.emplace(Value.value_or(0)));
  if (Library.HasFaulted) {
    Result.Problem = "the program gives its library a bad address";
    stop();
  }
}

void Emulator::step(uint64_t Address, unsigned Size) {
  if (HasEnded)
    return;
  std::optional<TakenBranch::KindType> Kind =
      Last == Caller ? TakenBranch::Call
      : Binary.isCode(Last)
          ? transferOf(StringRef(Binary.File).substr(Last - Executable::Base))
          : TakenBranch::Return;
  // A repeated string instruction comes here once for each round.
  if (Kind || (Address != Following && Address != Last))
    Result.Branches.push_back(
        {uint32_t(Last), uint32_t(Address), Kind.value_or(TakenBranch::Jump)});
  Last = Address;
  Following = Address + Size;
  if (Binary.isCode(Address))
    Result.Sizes[Address - Executable::CodeStart] = Size;
  else
    callLibrary(Address);
  if (!--StepsLeft) {
    Result.IsEndless = true;
    Result.Branches.resize(
        std::min(Result.Branches.size(), EmulatedRun::BranchesIfEndless));
    stop();
  }
}

EmulatedRun emulate(const Executable &Binary, unsigned TimeLimitSeconds,
                    StringRef Variable, size_t VariableBytes) {
  using llvm::sys::Memory;
  using E = Executable;
  if (!Binary.isCode(Binary.Symbols.lookup("main")))
    return {"the program has no `main`"};
  uint64_t HeapStart = llvm::alignTo(Binary.DataEnd, E::Page),
           End = HeapStart + HeapBytes + StackBytes;
  std::error_code NoMemory;
  llvm::sys::OwningMemoryBlock Block(Memory::allocateMappedMemory(
      End - Binary.DataStart, nullptr, Memory::MF_READ | Memory::MF_WRITE,
      NoMemory));
  uc_engine *Engine = nullptr;
  if (NoMemory || uc_open(UC_ARCH_X86, UC_MODE_64, &Engine))
    return {"there is no memory for the emulator"};
  std::unique_ptr<uc_engine, decltype(&uc_close)> Owner(Engine, uc_close);

  llvm::MutableArrayRef Data(static_cast<char *>(Block.base()),
                             End - Binary.DataStart);
  auto Image = [&](uint64_t From, uint64_t To) {
    return StringRef(Binary.File).slice(From - E::Base, To - E::Base);
  };
  llvm::copy(Image(Binary.DataStart, Binary.FileEnd), Data.begin());
  uc_mem_map_ptr(Engine, Binary.DataStart, Data.size(),
                 UC_PROT_READ | UC_PROT_WRITE, Data.data());
  uc_mem_map(Engine, E::ImportStart, Binary.DataStart - E::ImportStart,
             UC_PROT_READ | UC_PROT_EXEC);
  StringRef Code = Image(E::CodeStart, Binary.CodeEnd);
  uc_mem_write(Engine, E::CodeStart, Code.data(), Code.size());
  std::string Returns(E::ImportSize * (Binary.Imports.size() + 1), '\xC3');
  uc_mem_write(Engine, E::ImportStart, Returns.data(), Returns.size());
  uc_mem_write(Engine, Caller, Returns.data(), 1);

  // The top of the stack holds the thread's own data, and one empty argument.
  uint64_t Top = End - E::Page, Stack = Top - 8, Count = 1, Vector = Top + 256;
  llvm::support::endian::write64le(&Data[Stack - Binary.DataStart], Caller);
  llvm::support::endian::write64le(&Data[Vector - Binary.DataStart], Top + 512);
  uc_reg_write(Engine, UC_X86_REG_RSP, &Stack);
  uc_reg_write(Engine, UC_X86_REG_FS_BASE, &Top);
  uc_reg_write(Engine, UC_X86_REG_RDI, &Count);
  uc_reg_write(Engine, UC_X86_REG_RSI, &Vector);

  Emulator Self(Binary, Engine, Data, HeapStart);
  // Fuzzing and reducing shorten the limit, and meet many endless programs.
  Self.StepsLeft =
      TimeLimitSeconds < 10 ? 400'000 : 2'000'000ull * TimeLimitSeconds;
  uc_cb_hookcode_t OnStep = [](uc_engine *, uint64_t Address, uint32_t Size,
                               void *Own) {
    static_cast<Emulator *>(Own)->step(Address, Size);
  };
  uc_hook Hook = 0;
  uc_hook_add(Engine, &Hook, UC_HOOK_CODE, reinterpret_cast<void *>(OnStep),
              &Self, 1, 0);
  uc_err Ending = uc_emu_start(Engine, Binary.Symbols.lookup("main"), 0, 0, 0);
  if (!Self.HasEnded)
    Self.Result.Problem = Ending == UC_ERR_INSN_INVALID
                              ? "the program traps, or has an instruction that "
                                "the emulator lacks, such as one of AVX"
                              : "the program crashes";
  if (VariableBytes)
    Self.Result.Variable.assign(
        &Data[Binary.Symbols.lookup(Variable) - Binary.DataStart],
        VariableBytes);
  return std::move(Self.Result);
}

} // namespace miscount

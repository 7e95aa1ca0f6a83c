// Lowers a kernel to MIR, so that no earlier pass merges, forwards or drops an
// access. Registers are virtual, or physical and few enough to be reused.
#include "cases/kernel/KernelInstructions.h"

namespace miscount {

using namespace mir;

namespace {

class MachineWriter {
public:
  MachineWriter(const Kernel &K, const Processor &Chip,
                const Capabilities &Caps)
      : K(K), Chip(Chip), Caps(Caps),
        IsPhysical(K.Level == Kernel::PhysicalMIR) {}
  std::string module();

private:
  template <typename... Pieces> void line(const Pieces &...Parts) {
    Body += cat("    ", Parts..., "\n");
  }
  Register input(unsigned Dwords, bool IsScalar);
  Register fresh(unsigned Dwords, bool IsScalar = false);
  std::string defined(const Register &R) const;
  std::string part(const Register &R, unsigned Lane, unsigned Dwords = 1) const;
  std::string scalar(unsigned Back) const;
  std::string data(unsigned Back, unsigned Dwords) const;

  void addBase(const KernelBase &Base);
  Address moved(Address At, unsigned Back);
  void addAccess(const KernelStep &Step, const Address &At, unsigned Index);
  void addArithmetic(const KernelStep &Step);
  void addInlineAssembly(const KernelStep &Step);
  void addHint(const KernelStep &Step);
  void addStep(const KernelStep &Step);

  const Kernel &K;
  const Processor &Chip;
  const Capabilities &Caps;
  bool IsPhysical;
  std::string Parameters, Pointers, Body;
  std::vector<std::string> LiveIns;
  std::vector<Address> Bases;
  std::vector<Register> Values;
  /// Data for stores. Some results overwrite its first three lanes.
  Register Shared, Count;
  /// For vector and for scalar registers.
  unsigned NextInput[2] = {}, NextResult[2] = {};
  unsigned NextName = 0, Blocks = 0;
};

} // namespace

static constexpr StringRef PointerTypes[] = {
    "ptr addrspace(1)", "ptr",
    "ptr addrspace(4)", "ptr addrspace(3)",
    "ptr addrspace(5)", "ptr addrspace(8)"};
/// Where the physical registers for results start.
static constexpr unsigned FirstResult = 64;

static Register physical(unsigned First, unsigned Dwords, bool IsScalar) {
  std::string Name;
  for (unsigned Lane = 0; Lane < Dwords; ++Lane)
    Name += cat(Lane ? "_" : "$", IsScalar ? "sgpr" : "vgpr", First + Lane);
  return {Name, Dwords, IsScalar, First};
}

static unsigned alignmentOf(unsigned Dwords, bool IsScalar) {
  return std::min(Dwords, IsScalar ? 4U : 2U);
}

Register MachineWriter::input(unsigned Dwords, bool IsScalar) {
  unsigned First =
      llvm::alignTo(NextInput[IsScalar], alignmentOf(Dwords, IsScalar));
  NextInput[IsScalar] = First + Dwords;
  Register Given = physical(First, Dwords, IsScalar);
  LiveIns.push_back(Given.Name);
  if (IsPhysical)
    return Given;
  Register Copy = fresh(Dwords, IsScalar);
  line(defined(Copy), " = COPY ", Given.Name);
  return Copy;
}

Register MachineWriter::fresh(unsigned Dwords, bool IsScalar) {
  if (!IsPhysical)
    return {cat("%", NextName++), Dwords, IsScalar};
  unsigned Pool = IsScalar ? 32 : 4 + (7 - K.RegisterShortage) * 8;
  unsigned First =
      llvm::alignTo(NextResult[IsScalar], alignmentOf(Dwords, IsScalar));
  if (First + Dwords > Pool)
    First = 0;
  NextResult[IsScalar] = First + Dwords;
  return physical(FirstResult + First, Dwords, IsScalar);
}

std::string MachineWriter::defined(const Register &R) const {
  if (IsPhysical)
    return R.Name;
  unsigned Bits = R.Dwords * 32;
  if (R.IsScalar)
    return cat(R.Name, ":sgpr_", Bits);
  return cat(R.Name, R.Dwords == 1 ? ":vgpr_" : ":vreg_", Bits,
             R.Dwords > 1 && Chip.alignsTuples() ? "_align2" : "");
}

std::string MachineWriter::part(const Register &R, unsigned Lane,
                                unsigned Dwords) const {
  if (IsPhysical)
    return physical(R.First + Lane, Dwords, R.IsScalar).Name;
  std::string Name = R.Name;
  for (unsigned Index = 0; Dwords < R.Dwords && Index < Dwords; ++Index)
    Name += cat(Index ? "_" : ".", "sub", Lane + Index);
  return Name;
}

/// One lane of the value \p Back places back.
std::string MachineWriter::scalar(unsigned Back) const {
  const Register &Source =
      Back && !Values.empty()
          ? Values[Values.size() - 1 - (Back - 1) % Values.size()]
          : Shared;
  return part(Source, Back % Source.Dwords);
}

std::string MachineWriter::data(unsigned Back, unsigned Dwords) const {
  for (const Register &Source : llvm::reverse(Values))
    if (Back && !Source.IsScalar && Source.Dwords >= Dwords && --Back == 0)
      return part(Source, 0, Dwords);
  return part(Shared, 0, Dwords);
}

void MachineWriter::addBase(const KernelBase &Base) {
  unsigned Number = Bases.size();
  Address New{std::min(Base.Space, KernelBase::Buffer), Base.Form,
              !Base.IsDivergent};
  New.Pointer = input(2, false);
  New.Offset = input(1, false);
  if (New.Space == KernelBase::Buffer ||
      (New.Space == KernelBase::Scratch && Chip.Generation == 8))
    New.Descriptor = input(4, true);
  else if (New.Space == KernelBase::Global || New.Space == KernelBase::Constant)
    New.ScalarPointer = input(2, true);
  bool IsOnStack = New.Space == KernelBase::Scratch && Chip.Generation > 8 &&
                   !IsPhysical && Base.Form != 2;
  New.ScalarOffset = IsOnStack ? cat("%stack.", Base.Form % 2)
                     : New.Space == KernelBase::Scratch ? input(1, true).Name
                                                        : Count.Name;
  New.Object = cat("base", Number);

  const Address *Older = Base.Aliases && Base.Aliases <= Number
                             ? &Bases[Number - Base.Aliases]
                             : nullptr;
  if (Older && Older->Space == New.Space) {
    // The same address, which only the memory operands tell.
    New.Object = Older->Object;
  } else if (Older && KernelBase::isWithinFlat(Older->Space) &&
             New.Space == KernelBase::Flat) {
    Pointers +=
        cat("    %", New.Object, " = addrspacecast ",
            PointerTypes[Older->Space], " %", Older->Object, " to ptr\n");
  } else {
    Parameters += cat(Number ? ", " : "", PointerTypes[New.Space],
                      Base.IsNoAlias ? " noalias %" : " %", New.Object);
  }
  Bases.push_back(New);
}

/// \p At, at a distance that depends on the value \p Back places back.
Address MachineWriter::moved(Address At, unsigned Back) {
  Register Pointer = fresh(2);
  if (!IsPhysical)
    line(defined(Pointer), " = COPY ", At.Pointer.Name);
  else
    line(part(Pointer, 1), " = V_MOV_B32_e32 ", part(At.Pointer, 1), Exec);
  line(part(Pointer, 0), " = V_XOR_B32_e32 ", scalar(Back), ", ",
       part(IsPhysical ? At.Pointer : Pointer, 0), Exec);
  At.Pointer = Pointer;
  At.Offset = {part(Pointer, 0)};
  At.IsUniform = false;
  if (At.Space == KernelBase::Buffer)
    return At;
  std::string Object = cat("moved", NextName++);
  Pointers += cat("    %", Object, " = getelementptr i8, ",
                  PointerTypes[At.Space], " %", At.Object, ", i32 %distance\n");
  At.Object = Object;
  return At;
}

void MachineWriter::addAccess(const KernelStep &Step, const Address &At,
                              unsigned Index) {
  Access A = selectAccess(Chip, Step, At, Index);
  bool IsPair = A.PairDistance != 0;
  unsigned Dwords = llvm::divideCeil(A.Bytes, 4);
  std::vector<std::string> Operands;
  if (!A.Before.empty())
    Operands.push_back(A.Before);
  if (Step.What != KernelStep::Load)
    Operands.push_back(data(Step.DataFrom, IsPair ? Dwords / 2 : Dwords));
  if (Step.What != KernelStep::Load && IsPair)
    Operands.push_back(data(Step.DataFrom + 1, Dwords / 2));
  Operands.push_back(A.After);

  std::string Result;
  if (Step.What == KernelStep::Load && Step.Variant == 2 && !A.IsScalar &&
      Dwords < 4) {
    Result = part(Shared, Dwords == 1 ? Index % 3 : 0, Dwords) + " = ";
  } else if (Step.What == KernelStep::Load ||
             (Step.What == KernelStep::ReadModifyWrite &&
              At.Space != KernelBase::Buffer)) {
    Values.push_back(fresh(Dwords, A.IsScalar));
    Result = defined(Values.back()) + " = ";
  }

  bool Updates = Step.What == KernelStep::ReadModifyWrite;
  bool Loads = Step.What == KernelStep::Load;
  StringRef Ordering = "";
  if (Updates || (Step.Order >= KernelStep::Monotonic && A.Bytes == 4))
    Ordering = Step.Order != KernelStep::AcquireRelease ? "monotonic "
               : Updates                                ? "acq_rel "
               : Loads                                  ? "acquire "
                                                        : "release ";
  StringRef Action = Updates ? "load store " : Loads ? "load " : "store ";
  StringRef Preposition = Updates ? " on" : Loads ? " from" : " into";
  auto MemoryOperand = [&](unsigned Offset, unsigned Bytes) {
    // Some passes leave an access without its IR pointer.
    std::string Place =
        Step.Variant == 4
            ? cat(", addrspace ",
                  leadingNumber(between(PointerTypes[At.Space], "(", ")")))
            : cat(Preposition, " %ir.", At.Object,
                  int(Offset) < 0 ? cat(" - ", -Offset)
                  : Offset        ? cat(" + ", Offset)
                                  : "");
    return cat("(", Step.Order == KernelStep::Volatile ? "volatile " : "",
               Action, Ordering, "(s", Bytes * 8, ")", Place, ", align ",
               llvm::MinAlign(Offset, 4), ")");
  };
  line(Result, A.Opcode, " ", llvm::join(Operands, ", "), " :: ",
       IsPair ? cat(MemoryOperand(A.Offset, A.Bytes / 2), ", ",
                    MemoryOperand(A.Offset + A.Bytes / 2 * A.PairDistance,
                                  A.Bytes / 2))
              : MemoryOperand(At.Space == KernelBase::Buffer ? 0 : A.Offset,
                              A.Bytes));
}

void MachineWriter::addArithmetic(const KernelStep &Step) {
  std::string Left = scalar(1), Right = data(Step.DataFrom, 1);
  if (Step.What == KernelStep::MatrixMultiply && Chip.hasMFMA() &&
      Chip.alignsTuples()) {
    std::string Factor = data(1, 1), Sum = data(1, 4);
    Values.push_back(fresh(4));
    return line(defined(Values.back()), " = V_MFMA_F32_4X4X1F32_vgprcd_e64 ",
                Factor, ", ", Right, ", ", Sum, ", 0, 0, 0, implicit $mode",
                Exec);
  }
  if (Step.What != KernelStep::Arithmetic) {
    Values.push_back(fresh(1));
    return line(
        defined(Values.back()),
        Step.What == KernelStep::Constant
            ? cat(" = V_MOV_B32_e32 ", Values.size())
            : cat(" = nofpexcept V_EXP_F32_e32 ", Left, ", implicit $mode"),
        Exec);
  }
  if (Step.Variant == 2)
    return line(part(Shared, Step.Offset % 3), " = V_XOR_B32_e32 ", Left, ", ",
                Right, Exec);
  Values.push_back(fresh(1, Step.Variant == 3));
  if (Step.Variant != 3)
    return line(defined(Values.back()), " = V_XOR_B32_e32 ", Left, ", ", Right,
                Exec);
  line("S_CMP_EQ_U32 ", Count.Name, ", ", Step.Offset, ", implicit-def $scc");
  line(defined(Values.back()), " = S_CSELECT_B32 1, 0, implicit $scc");
}

void MachineWriter::addInlineAssembly(const KernelStep &Step) {
  // The flags are for side effects, and for loads and stores too.
  if (Step.Variant < 4)
    return line("INLINEASM &\"s_nop 0\", ", Step.Variant % 2 ? 25 : 1);
  // Coalescing leaves two results as lanes of one register. An operand's kind
  // is 10 for a result and 9 for an input.
  std::string Input = data(Step.DataFrom, 1);
  const Register &Pair = Values.emplace_back(fresh(2));
  line("INLINEASM &\"s_nop 0\", 0, 10, def ",
       IsPhysical ? part(Pair, 0)
                  : cat("undef ", part(Pair, 0),
                        StringRef(defined(Pair)).substr(Pair.Name.size())),
       IsPhysical ? ", 10, def " : ", 10, def undef ", part(Pair, 1), ", 9, ",
       Input);
  line(part(Shared, 0), " = V_XOR_B32_e32 ", part(Pair, 1), ", ",
       part(Shared, 0), Exec);
}

void MachineWriter::addHint(const KernelStep &Step) {
  auto [Mask, Size, Pipeline] = groupOperands(Step);
  if (Step.What == KernelStep::SchedulingBarrier)
    line("SCHED_BARRIER ", schedulingMask(Step));
  else if (Step.What == KernelStep::GroupBarrier)
    line("SCHED_GROUP_BARRIER ", Mask, ", ", Size, ", ", Pipeline);
  else
    line("IGLP_OPT ", interleaveStrategy(Step, Caps));
}

void MachineWriter::addStep(const KernelStep &Step) {
  if (Step.isAccess()) {
    Address At = Bases[Step.Base % Bases.size()];
    KernelStep Possible = Step;
    if (At.Space == KernelBase::Constant)
      Possible.What = KernelStep::Load;
    if (At.Space == KernelBase::Scratch && Step.What != KernelStep::Load)
      Possible.What = KernelStep::Store;
    if (Step.AddressFrom)
      At = moved(At, Step.AddressFrom);
    for (unsigned Index = 0; Index <= Step.Repeats; ++Index)
      addAccess(Possible, At, Index);
  } else if (Step.mayRepeat()) {
    for (unsigned Index = 0; Index <= Step.Repeats; ++Index)
      addArithmetic(Step);
  } else if (Step.What == KernelStep::Barrier) {
    line("S_BARRIER");
  } else if (Step.What == KernelStep::Fence) {
    line("ATOMIC_FENCE 6, 1");
  } else if (Step.What == KernelStep::InlineAssembly) {
    addInlineAssembly(Step);
  } else if (Step.What == KernelStep::Bundle) {
    std::string Use = cat("implicit ", data(Step.DataFrom, 1));
    line("BUNDLE ", Use, " {\n      S_NOP 0, ", Use, "\n      S_NOP 1\n    }");
  } else if (Step.What == KernelStep::DebugValue) {
    line("DBG_VALUE ", scalar(Step.DataFrom),
         ", $noreg, !6, !DIExpression(), debug-location !DILocation(line: 2, "
         "scope: !5)");
  } else if (Step.What >= KernelStep::LoadToLDS) {
    return;
  } else if (Step.What != KernelStep::Branch) {
    addHint(Step);
  } else if (Step.Variant % 2 || IsPhysical) {
    line(K.IsWave64 ? "$exec = S_MOV_B64 -1" : "$exec_lo = S_MOV_B32 -1");
  } else {
    Body += cat("\n  bb.", ++Blocks, ":\n");
  }
}

std::string MachineWriter::module() {
  Shared = input(4, false);
  Count = input(1, true);
  for (const KernelBase &Base : K.Bases)
    addBase(Base);
  if (Chip.Generation == 8)
    line("$m0 = S_MOV_B32 -1");
  for (const KernelStep &Step : K.Steps)
    addStep(Step);
  std::string Ending = cat("S_ENDPGM 0, implicit ", Shared.Name);
  for (const Register &Result :
       ArrayRef(Values).take_back(K.KeepsResults ? 200 : 2))
    Ending += ", implicit " + Result.Name;
  line(Ending);

  std::string Head;
  if (!IsPhysical && StringRef(Body).contains("%stack."))
    Head = "stack:\n  - { id: 0, size: 4096, alignment: 16 }\n"
           "  - { id: 1, size: 4096, alignment: 16 }\n";
  Head += "machineFunctionInfo:\n  isEntryFunction: true\n";
  if (K.ClusterDwords && Caps.ClusterLimitPerFunction)
    Head += cat("  maxMemoryClusterDWords: ", K.ClusterDwords, "\n");
  std::string DebugInfo;
  if (K.has(KernelStep::DebugValue))
    DebugInfo = cat(
        "  ", llvm::join(llvm::split(kernelDebugInfo(), '\n'), "\n  "), "\n");
  return cat("--- |\n  target triple = \"amdgcn-amd-amdhsa\"\n\n"
             "  define amdgpu_kernel void @kernel(",
             Parameters, ", i32 %distance) #0",
             DebugInfo.empty() ? "" : " !dbg !5", " {\n", Pointers,
             "    ret void\n  }\n\n  attributes #0 = { ", kernelAttributes(K),
             " }\n", DebugInfo,
             "...\n---\nname: kernel\ntracksRegLiveness: true\n", Head,
             "body: |\n  bb.0:\n    liveins: ", llvm::join(LiveIns, ", "),
             "\n\n", Body, "...\n");
}

std::string lowerToMIR(const Kernel &K, const Processor &Chip,
                       const Capabilities &Caps) {
  return MachineWriter(K, Chip, Caps).module();
}

} // namespace miscount

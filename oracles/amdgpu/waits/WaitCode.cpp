#include "oracles/amdgpu/waits/WaitCode.h"
#include "formats/amdgpu/Opcodes.h"
#include "oracles/Digraph.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

namespace miscount::waits {

using amdgpu::hasWord;
using amdgpu::startsWithAny;
using namespace llvm::AMDGPUAS;

Counter WaitCode::counterFor(Counter Kind) const {
  if (Chip.Generation >= 12 || Kind == Shared)
    return Kind;
  return Kind == Scalars                           ? Shared
         : Kind == Stores && Chip.Generation >= 10 ? Stores
                                                   : Loads;
}

unsigned WaitCode::largestCount(Counter Which) const {
  bool IsShort = Chip.Generation < (Which == Shared ? 10 : 9);
  return Which == Rays ? 6 : Which == Scalars ? 30 : IsShort ? 14 : 62;
}

std::string WaitCode::spell(Counter Which, unsigned Count) const {
  static constexpr StringRef Later[] = {"loadcnt", "storecnt", "samplecnt",
                                        "bvhcnt",  "dscnt",    "kmcnt"},
                             Earlier[] = {"vmcnt", "vscnt", "", "", "lgkmcnt"};
  StringRef Name = Chip.Generation >= 12 ? Later[Which] : Earlier[Which];
  return Count == NoWait ? cat("no wait on ", Name)
                         : cat(Name, "(", Count, ")");
}

/// Returns whether \p Wait is one that the pass manages.
bool WaitCode::readWait(const mir::Instruction &Wait, Counts &Into) {
  StringRef Name = Wait.Opcode;
  if (!Name.consume_front("S_WAIT"))
    return false;
  Name.consume_back("_soft");
  auto Bits = [&](unsigned Low, unsigned Count) -> unsigned {
    return Wait.Immediates.empty()
               ? 0
               : Wait.Immediates.back() >> Low & ((1 << Count) - 1);
  };
  auto Set = [&](Counter Which, unsigned Count) {
    if (Count <= largestCount(Which))
      Into.tighten(Which, Count);
  };
  if (Name == "CNT" && Chip.Generation >= 12) {
    WhyUnknown = "it has a wait of an earlier generation";
  } else if (Name == "CNT" && Chip.Generation == 11) {
    Set(Loads, Bits(10, 6));
    Set(Shared, Bits(4, 6));
  } else if (Name == "CNT") {
    Set(Loads, Bits(0, 4) | (Chip.Generation >= 9 ? Bits(14, 2) << 4 : 0));
    Set(Shared, Bits(8, Chip.Generation >= 10 ? 6 : 4));
  } else if (Name.consume_back("CNT_DSCNT")) {
    Set(Name == "_LOAD" ? Loads : Stores, Bits(8, 6));
    Set(Shared, Bits(0, 6));
  } else if (auto Which = llvm::StringSwitch<std::optional<Counter>>(Name)
                              .Case("_LOADCNT", Loads)
                              .Case("_STORECNT", Stores)
                              .Case("CNT_VSCNT", Stores)
                              .Case("_SAMPLECNT", Samples)
                              .Case("_BVHCNT", Rays)
                              .Case("_DSCNT", Shared)
                              .Case("_KMCNT", Scalars)
                              .Default(std::nullopt)) {
    Set(*Which, Bits(0, 16));
  } else if (Name == "_XCNT") {
    HasOtherWaits = true;
  } else {
    return Name == "_EXPCNT" || Name == "CNT_lds_direct";
  }
  return true;
}

/// Empty for a register that no load writes.
static RegisterSpan spanOf(StringRef Name) {
  static constexpr struct {
    StringRef Name;
    unsigned Number, Width;
  } Files[] = {
      {"$vgpr", 1024, 0},       {"$sgpr", 0, 0},      {"$agpr", 4096, 0},
      {"$ttmp", 256, 0},        {"$vcc_hi", 301, 1},  {"$vcc_lo", 300, 1},
      {"$vcc", 300, 2},         {"$m0", 302, 1},      {"$flat_scr_hi", 305, 1},
      {"$flat_scr_lo", 304, 1}, {"$flat_scr", 304, 2}};
  for (const auto &File : Files) {
    if (Name.starts_with("$sgpr_null") || !Name.consume_front(File.Name))
      continue;
    unsigned First = 2 * (File.Number + (File.Width ? 0 : leadingNumber(Name)));
    if (Name.ends_with("_lo16") || Name.ends_with("_hi16")) {
      First += Name.ends_with("_hi16");
      return {First, First + 1};
    }
    return {First, First + 2 * unsigned(File.Width ? File.Width
                                                   : 1 + Name.count('_'))};
  }
  return {};
}

void WaitCode::readOperands(Step &Into) {
  const mir::Instruction &Code = *Into.Code;
  bool KeepsHalf = Code.Opcode.contains("D16");
  for (const mir::RegisterOperand &Operand : Code.Registers) {
    RegisterSpan Span = spanOf(Operand.Name);
    if (!Span.End)
      continue;
    bool IsReal = !Operand.IsImplicit ||
                  (Into.Kind == Step::Ordinary && Code.Opcode != "BUNDLE" &&
                   startsWithAny(Operand.Name, "$vcc $m0"));
    bool IsTied = KeepsHalf && !Operand.IsDef && !Into.Results.empty() &&
                  Span.overlaps(Into.Results[0]);
    Into.Operands.push_back(
        {Span, Operand.IsDef, !IsReal || Operand.IsUndef || IsTied});
    if (Operand.IsDef && !Operand.IsImplicit)
      Into.Results.push_back(Span);
  }
}

static bool isAlwaysGDS(StringRef Opcode) {
  return Opcode.starts_with("DS_") && hasWord(Opcode, "GWS ORDERED GS");
}

static bool mayAccess(const mir::Instruction &Code,
                      llvm::function_ref<bool(unsigned)> IsSpace) {
  return Code.Memory.empty() ||
         llvm::any_of(Code.Memory, [&](const mir::MemoryOperand &Memory) {
           return IsSpace(Memory.AddressSpace);
         });
}

void WaitCode::readIssues(Step &Into) {
  const mir::Instruction &Code = *Into.Code;
  StringRef Name = Code.Opcode, Family = Name.split('_').first;
  auto Issue = [&](Counter Kind, Queue In) {
    Into.Issues.push_back({counterFor(Kind), In});
  };
  if (Family == "V")
    return;
  if (hasWord(Name, "ASYNC TENSOR PREFETCH ISFIRST") ||
      startsWithAny(Name, "DS_NOP S_BARRIER_LEAVE")) {
    WhyUnknown = "it has an instruction whose counters are not modelled";
  } else if (Family == "EXP" ||
             startsWithAny(Name, "LDS_ DS_PARAM DS_DIRECT")) {
    HasOtherWaits = true;
  } else if (Family == "DS") {
    bool IsGDS = isAlwaysGDS(Name) ||
                 (!Name.contains("PERMUTE") && !Code.Immediates.empty() &&
                  Code.Immediates.back());
    Issue(Shared, IsGDS ? Queue::GDS : Queue::LDS);
  } else if (Name.starts_with("S_SENDMSG")) {
    Issue(Scalars, Queue::Message);
  } else if (amdgpu::isScalarMemory(Name)) {
    Issue(Scalars, Queue::Scalar);
  } else if (Name == "GLOBAL_INV" || Name == "BUFFER_INV") {
    Into.IsInvalidation = true;
    Issue(Loads, Queue::Vector);
  } else if (amdgpu::isVectorMemory(Name) &&
             !startsWithAny(Name, "BUFFER_WBINV BUFFER_GL BUFFER_INV")) {
    Into.LoadsToLDS = amdgpu::isLoadToLDS(Name);
    Into.Path = Family == "FLAT"       ? Step::ThroughFlat
                : Family != "IMAGE"    ? Step::Plain
                : Name.contains("BVH") ? Step::RayTracer
                : hasWord(Name, "SAMPLE GATHER4 GATHER4H LOD MSAA")
                    ? Step::Sampler
                    : Step::Plain;
    bool IsVector = Family != "FLAT" || mayAccess(Code, [](unsigned Space) {
                      return Space != LOCAL_ADDRESS;
                    });
    bool IsShared = Family == "FLAT" && !Chip.has("tgsplit") &&
                    mayAccess(Code, [](unsigned Space) {
                      return Space == LOCAL_ADDRESS || Space == FLAT_ADDRESS;
                    });
    bool IsUnordered = IsVector && IsShared && Chip.Generation < 10;
    if (IsVector)
      Issue(Into.Path == Step::Sampler                 ? Samples
            : Into.Path == Step::RayTracer             ? Rays
            : Into.LoadsToLDS || !Into.Results.empty() ? Loads
                                                       : Stores,
            IsUnordered ? Queue::Flat : Queue::Vector);
    if (IsShared)
      Issue(Shared, IsUnordered ? Queue::Flat : Queue::LDS);
  }
}

void WaitCode::readDemands(Step &Into) {
  StringRef Name = Into.Code->Opcode;
  if ((Name == "S_BARRIER" || Name.starts_with("S_BARRIER_SIGNAL")) &&
      !Chip.leavesBarriersWithLoadsInFlight())
    for (Counter Which : AllCounters) {
      Into.MayDrain[Which] = Caution::Convention;
      if (Chip.Generation < 10 && !Chip.isCDNA2() &&
          !StringRef(Chip.Features).contains("barrier"))
        Into.Asked[Which] = 0;
    }
  // Releases before 18 wait for stores around calls.
  if (Into.Kind == Step::Return && Chip.Release < 18)
    Into.MayDrain[Stores] = Caution::Convention;
  if (startsWithAny(Name, "BUFFER_WBINVL1 BUFFER_GL S_SENDMSG"))
    Into.MayDrain[Loads] = Caution::Convention;
  const mir::Instruction *Last = Steps.back().Code;
  if (isAlwaysGDS(Name) || (Last && isAlwaysGDS(Last->Opcode)) ||
      (Chip.Generation < 8 && Name.starts_with("S_CBRANCH_VCC")))
    Into.MayDrain[Shared] = Caution::Convention;
}

static Step::KindType kindOf(StringRef Opcode) {
  if (Opcode.starts_with("V_"))
    return Step::Ordinary;
  if (startsWithAny(Opcode, "SI_CALL SI_TCRETURN SI_CS_CHAIN S_SWAPPC S_CALL_"))
    return Step::Call;
  if (startsWithAny(Opcode, "SI_RETURN SI_WHOLE_WAVE_FUNC_RETURN "
                            "S_SETPC_B64_return"))
    return Step::Return;
  return Opcode.starts_with("S_ENDPGM") ? Step::End : Step::Ordinary;
}

void WaitCode::addBlock(const mir::Block &Before, const mir::Block &After) {
  Blocks.push_back({After.Name, After.Successors, unsigned(Steps.size())});
  ArrayRef<mir::Instruction> Left = Before.Instructions;
  Step Next;
  auto TakeOldWaits = [&] {
    for (; !Left.empty() && (Left[0].isMeta() || readWait(Left[0], Next.Asked));
         Left = Left.drop_front()) {
      Next.AsksForLoadsToLDS |= Left[0].Opcode.ends_with("_lds_direct");
      if (!Left[0].Opcode.ends_with("_soft") || Chip.IsUnoptimized)
        readWait(Left[0], Next.Kept);
    }
  };
  TakeOldWaits();
  for (const mir::Instruction &Code : After.Instructions) {
    if (readWait(Code, Next.Given)) {
      Next.LastWait = &Code;
      continue;
    }
    // The pass adds a few instructions for the sake of the next one.
    if (Left.empty() || Left[0].Opcode != Code.Opcode)
      continue;
    Next.Code = &Code;
    Next.Kind = kindOf(Code.Opcode);
    readOperands(Next);
    readIssues(Next);
    readDemands(Next);
    if (Next.Issues.empty())
      Next.Results.clear();
    Steps.push_back(std::exchange(Next, {}));
    Left = Left.drop_front();
    TakeOldWaits();
  }
  if (!Left.empty())
    WhyUnknown = "the pass has changed more than waits";
  if (const mir::Instruction *Last = Steps.back().Code;
      Last && isAlwaysGDS(Last->Opcode))
    Next.MayDrain[Shared] = Caution::Convention;
  Steps.push_back(std::move(Next));
  Blocks.back().End = Steps.size();
}

void WaitCode::readFunctionWide() {
  llvm::StringSet<> Scopes, ScalarPointers;
  for (const Step &Each : Steps) {
    HasSeveralPaths |=
        Each.Path == Step::Sampler || Each.Path == Step::RayTracer;
    if (Each.Issues.empty())
      continue;
    for (const mir::MemoryOperand &Memory : Each.Code->Memory)
      if (Each.LoadsToLDS)
        Scopes.insert(Memory.Scopes);
      else if (Each.Issues[0].In == Queue::Scalar && !Memory.IsInvariant)
        ScalarPointers.insert(Memory.Pointer);
  }
  ScopeCount = Scopes.size();
  // A store must not overtake a scalar load. LLVM does not track which of those
  // are still in flight.
  for (Step &Each : Steps)
    if (Each.Code &&
        llvm::any_of(Each.Code->Memory, [&](const mir::MemoryOperand &Memory) {
          return Memory.Stores && ScalarPointers.contains(Memory.Pointer);
        }))
      Each.MayDrain[counterFor(Scalars)] = Caution::MayAlias;

  SuccessorLists Successors;
  for (const WaitBlock &Block : Blocks)
    Successors.push_back(Block.Successors);
  for (const Component &Part : componentsBottomUp(Successors))
    for (unsigned Member : Part.Nodes)
      Blocks[Member].IsInLoop = Part.HasCycle;
  for (const WaitBlock &Block : Blocks) {
    if (Block.Successors.size() != 1 || !Blocks[Block.Successors[0]].IsInLoop)
      continue;
    // The wait stands before the block's terminators, whichever they are.
    for (unsigned At = Block.End; At-- > Block.First;) {
      if (const mir::Instruction *Code = Steps[At].Code;
          Code && !Code->Opcode.contains("BRANCH") &&
          !Code->Opcode.ends_with("_term"))
        break;
      for (Counter Which : {Loads, Samples, Rays})
        Steps[At].MayDrain[Which] = Caution::LoopEntry;
      if (Chip.Generation >= 12)
        Steps[At].MayDrain[Shared] = Caution::LoopEntry;
    }
  }
}

WaitCode::WaitCode(const mir::Function &Before, const mir::Function &After,
                   const Subtarget &Chip)
    : Function(After), Chip(Chip), Steps(1) {
  if (Before.Blocks.size() != After.Blocks.size() || After.Blocks.empty()) {
    WhyUnknown = "the pass has changed more than waits";
    return;
  }
  for (auto [Old, New] : llvm::zip(Before.Blocks, After.Blocks))
    addBlock(Old, New);
  readFunctionWide();
  HasOtherWaits |= Chip.Generation == 6;
  // MIR may say what its function is in ways that a watcher cannot see.
  HasCaller = !After.IsEntry || Chip.IsOfMIR;
  for (Counter Which : AllCounters)
    if (HasCaller && (Which != Stores || Chip.Release < 18))
      Steps[1].Kept[Which] = 0;
  if (!After.IsEntry && !Chip.IsOfMIR)
    for (Counter Kind : {Loads, Shared, Scalars})
      Steps[1].Asked[counterFor(Kind)] = 0;
}

} // namespace miscount::waits

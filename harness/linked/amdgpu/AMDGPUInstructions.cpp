#include "harness/linked/amdgpu/AMDGPUInstructions.h"
#include "formats/amdgpu/Opcodes.h"
#include "harness/linked/amdgpu/AMDGPUOperands.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/PseudoSourceValue.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;

namespace miscount::linked {

static unsigned registerBytes(const MachineOperand &Operand) {
  const MachineRegisterInfo &MRI = Operand.getParent()->getMF()->getRegInfo();
  const TargetRegisterInfo &TRI = *MRI.getTargetRegisterInfo();
  return (Operand.getSubReg() ? TRI.getSubRegIdxSize(Operand.getSubReg())
                              : TRI.getRegSizeInBits(Operand.getReg(), MRI)) /
         8;
}

unsigned InstructionReader::numberOf(std::vector<uintptr_t> Key) {
  return Numbers.try_emplace(std::move(Key), Numbers.size() + 1).first->second;
}

template <typename T> static uintptr_t keyOf(const T *Pointer) {
  return reinterpret_cast<uintptr_t>(Pointer);
}

RegionAccess InstructionReader::access(const MachineInstr &MI) {
  RegionAccess Result;
  Result.Text = textOf(MI);
  Result.Loads = MI.mayLoad();
  Result.Stores = MI.mayStore();
  Result.MemoryBytes = amdgpu::memoryBytesOf(opcodeName(MI));
  if (const DILocation *At = MI.getDebugLoc()) {
    Result.File = At->getFilename().str();
    Result.Line = At->getLine();
  }
  AccessOperands Operands = accessOperands(MI);
  for (const MachineOperand *Data : Operands.Data)
    Result.Bytes += Data && Data->isReg() ? registerBytes(*Data) : 0;
  if (Result.Bytes == 0)
    return Result;

  Result.Family = Operands.Family;
  for (const MachineOperand *Base : Operands.Bases)
    if (Base && Base->isReg())
      Result.Bases.push_back({false, Base->getReg().id(), Base->getSubReg()});
    else if (Base && Base->isFI())
      Result.Bases.push_back({true, Base->getIndex()});
  Result.Offset = Operands.Offset;
  if (Result.Family == RegionAccess::LDSPair) {
    Result.HasStride64 = opcodeName(MI).contains("ST64");
    Result.Offset *= int64_t(Result.Bytes / 2) * (Result.HasStride64 ? 64 : 1);
  }
  if (MI.hasOneMemOperand() && MI.memoperands()[0]->getValue()) {
    const MachineMemOperand &Memory = *MI.memoperands()[0];
    if (const Value *Object = getUnderlyingObject(Memory.getValue());
        !isa<UndefValue>(Object))
      Result.Object = numberOf({keyOf(Object), Memory.getAddrSpace()});
  }
  return Result;
}

static void appendLanes(Register Reg, LaneBitmask Lanes,
                        std::vector<RegisterCell> &Cells) {
  for (uint64_t Left = Lanes.getAsInteger(); Left; Left &= Left - 1)
    Cells.push_back(RegisterCell(Reg.id()) << 6 | countr_zero(Left));
}

static LaneBitmask lanesOf(const MachineOperand &Operand,
                           const MachineRegisterInfo &MRI) {
  return Operand.getSubReg()
             ? MRI.getTargetRegisterInfo()->getSubRegIndexLaneMask(
                   Operand.getSubReg())
             : MRI.getMaxLaneMaskForVReg(Operand.getReg());
}

static void appendCells(const MachineOperand &Operand,
                        std::vector<RegisterCell> &Cells) {
  const MachineRegisterInfo &MRI = Operand.getParent()->getMF()->getRegInfo();
  const TargetRegisterInfo &TRI = *MRI.getTargetRegisterInfo();
  Register Reg = Operand.getReg();
  if (Reg.isVirtual())
    appendLanes(Reg, lanesOf(Operand, MRI), Cells);
  else if (Reg && !TRI.isConstantPhysReg(Reg))
    for (auto Unit : TRI.regunits(Reg))
      Cells.push_back(static_cast<RegisterCell>(Unit));
}

void InstructionReader::readRegisters(const MachineInstr &MI,
                                      ScheduledInstruction &Into) {
  const MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  for (const MachineOperand &Operand : MI.operands()) {
    if (!Operand.isReg())
      continue;
    Register Reg = Operand.getReg();
    if (Operand.isUse()) {
      if (Operand.readsReg())
        appendCells(Operand, Into.Reads);
      continue;
    }
    appendCells(Operand, Into.Writes);
    if (Operand.isDead())
      appendCells(Operand, Into.Undefines);
    if (Operand.isUndef() && Reg.isVirtual())
      appendLanes(Reg, MRI.getMaxLaneMaskForVReg(Reg) & ~lanesOf(Operand, MRI),
                  Into.Undefines);
    // Copies of vector registers depend on the lane mask without saying so.
    if (Reg.isPhysical() && StringRef(MRI.getTargetRegisterInfo()->getName(Reg))
                                .starts_with("EXEC"))
      Into.Ordering = ScheduledInstruction::Boundary;
  }
  for (RegisterCell Cell : Into.Writes)
    ++Versions[Cell];
}

/// Equal registers mean equal addresses, which is all that is known of buffers
/// and of accesses without an IR pointer. \p Claim stands for where the memory
/// operand says that the registers point, or is zero.
void InstructionReader::readRegisterFootprint(const MachineInstr &MI,
                                              unsigned Claim,
                                              ScheduledInstruction &Into) {
  AccessOperands Operands = accessOperands(MI);
  if (!MI.hasOneMemOperand() ||
      !is_contained(
          {RegionAccess::LDS, RegionAccess::Buffer, RegionAccess::Flat},
          Operands.Family) ||
      !Operands.Data[0])
    return;
  const MachineMemOperand &Memory = *MI.memoperands()[0];
  StringRef Name = opcodeName(MI);
  std::vector<uintptr_t> Key = {
      Operands.Family,          Memory.getAddrSpace(),
      Name.contains("_IDXEN"),  Name.contains("_BOTHEN"),
      Name.contains("_ADDR64"), Name.starts_with("SCRATCH")};
  std::vector<RegisterCell> Cells;
  for (const MachineOperand *Base : Operands.Bases) {
    if (Base && (!Base->isReg() || Base->isUndef()))
      return;
    if (Base)
      appendCells(*Base, Cells);
  }
  // A frame index is no base operand of a buffer access, yet tells two apart.
  if (any_of(MI.operands(), std::mem_fn(&MachineOperand::isFI)))
    return;
  for (RegisterCell Cell : Cells)
    Key.insert(Key.end(), {Cell, Versions.lookup(Cell)});
  unsigned Origin = numberOf(Key);
  // LLVM may believe memory operands that contradict the registers.
  if (!Claim || Claims.try_emplace(Origin, Claim).first->second == Claim)
    Into.Footprints.push_back({Origin, Operands.Offset,
                               Memory.getSize().getValue(), Memory.isStore()});
}

void InstructionReader::readFootprints(const MachineInstr &MI,
                                       const MachineMemOperand &Memory,
                                       ScheduledInstruction &Into) {
  if (!Memory.getOpaqueValue())
    return readRegisterFootprint(MI, 0, Into);
  int64_t Offset = 0;
  const void *Start = Memory.getOpaqueValue();
  if (const Value *Pointer = Memory.getValue()) {
    if (isa<ConstantData>(getUnderlyingObject(Pointer)))
      return;
    Start = GetPointerBaseWithConstantOffset(Pointer, Offset,
                                             MI.getMF()->getDataLayout());
  }
  Offset += Memory.getOffset();
  // Alias metadata may declare any two accesses apart.
  AAMDNodes Tags = Memory.getAAInfo();
  unsigned Origin = numberOf(
      {keyOf(Start), keyOf(Tags.TBAA), keyOf(Tags.Scope), keyOf(Tags.NoAlias)});

  // The memory operand of a buffer names only its descriptor.
  if (Memory.getAddrSpace() <= AMDGPUAS::CONSTANT_ADDRESS_32BIT) {
    if (Memory.getValue() ||
        isa<FixedStackPseudoSourceValue>(Memory.getPseudoValue()))
      Into.Footprints.push_back(
          {Origin, Offset, Memory.getSize().getValue(), Memory.isStore()});
    Offset -= accessOperands(MI).Offset;
  }
  readRegisterFootprint(MI, numberOf({Origin, uintptr_t(Offset)}), Into);
}

void InstructionReader::readMemory(const MachineInstr &MI,
                                   ScheduledInstruction &Into) {
  auto Raise = [&](ScheduledInstruction::OrderingKind Kind) {
    Into.Ordering = std::max(Into.Ordering, Kind);
  };
  StringRef Name = opcodeName(MI);
  if (Name == "ATOMIC_FENCE" || Name.starts_with("S_BARRIER"))
    Raise(ScheduledInstruction::Fence);
  if (MI.isCall() || MI.isTerminator() || MI.isPosition() ||
      (Name == "SCHED_BARRIER" && MI.getOperand(0).getImm() == 0))
    Raise(ScheduledInstruction::Boundary);
  if (MI.isBundle() || !MI.mayLoadOrStore(MachineInstr::IgnoreBundle))
    return;

  for (const MachineMemOperand *Memory : MI.memoperands()) {
    Into.AccessesMemory = true;
    unsigned Space = Memory->getAddrSpace();
    if (!Memory->isUnordered())
      Raise(isStrongerThanMonotonic(Memory->getMergedOrdering())
                ? ScheduledInstruction::Fence
                : ScheduledInstruction::Ordered);
    const PseudoSourceValue *Pseudo = Memory->getPseudoValue();
    if (Memory->isInvariant() || Space == AMDGPUAS::CONSTANT_ADDRESS ||
        Space == AMDGPUAS::CONSTANT_ADDRESS_32BIT ||
        (Pseudo && Pseudo->isConstant(&MI.getMF()->getFrameInfo())))
      continue;
    Raise(ScheduledInstruction::Plain);
    if (Memory->getSize().hasValue())
      readFootprints(MI, *Memory, Into);
  }
}

ScheduledInstruction InstructionReader::instruction(const MachineInstr &MI) {
  ScheduledInstruction Result{textOf(MI)};
  Result.MayRematerialize = MI.getDesc().isRematerializable();
  bool IsOfClearKind = true;
  for (const MachineInstr &Part :
       make_range(MI.getIterator(), getBundleEnd(MI.getIterator()))) {
    readMemory(Part, Result);
    const MCInstrDesc &Kind = Part.getDesc();
    unsigned Bits =
        amdgpu::maskBitsOf(opcodeName(Part), Kind.mayLoad(), Kind.mayStore());
    IsOfClearKind &=
        Part.isBundle() || (Bits && !Kind.hasUnmodeledSideEffects());
    Result.MaskBits |= Bits;
  }
  if (!IsOfClearKind)
    Result.MaskBits = 0;
  if (MI.isBundle() && Result.Ordering == ScheduledInstruction::Boundary)
    Result.Text += " ; bundled with a boundary";
  // The head of a bundle has the registers of all its parts.
  readRegisters(MI, Result);
  return Result;
}

} // namespace miscount::linked

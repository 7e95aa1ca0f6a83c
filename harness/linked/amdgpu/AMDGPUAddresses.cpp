#include "harness/linked/amdgpu/AMDGPUAddresses.h"
#include "formats/amdgpu/Opcodes.h"
#include "harness/linked/amdgpu/AMDGPUOperands.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/IR/Constants.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;

namespace miscount::linked {

namespace {

/// The low dword of a value, as a sum. That tells nearby addresses apart, and
/// needs no carries.
struct Sum {
  /// Registers, each with the first bit that is taken from it.
  SmallVector<std::pair<Register, unsigned>, 2> Terms;
  uint32_t Constant = 0;
  /// It was too long to follow, so an equal address may give other terms.
  bool IsCut = false;

  void add(const MachineOperand &Operand, unsigned Bit, unsigned Depth);
  bool addDefinition(const MachineInstr &Def, unsigned Bit, unsigned Depth);
};

} // namespace

static const TargetRegisterInfo &registersOf(const MachineInstr &MI) {
  return *MI.getMF()->getSubtarget().getRegisterInfo();
}

/// False if \p Def is no copy and no sum.
bool Sum::addDefinition(const MachineInstr &Def, unsigned Bit, unsigned Depth) {
  StringRef Name = opcodeName(Def);
  auto IsAny = [&](std::initializer_list<StringRef> Prefixes) {
    return any_of(Prefixes,
                  [&](StringRef Prefix) { return Name.starts_with(Prefix); });
  };
  const MachineOperand *Sources =
      Def.operands_begin() + Def.getNumExplicitDefs();
  auto IsPlain = [](const MachineOperand &Source) {
    return Source.isImm() || (Source.isReg() && Source.getReg().isVirtual());
  };
  if (Def.isRegSequence()) {
    for (; Sources + 1 < Def.operands_end(); Sources += 2)
      if (unsigned Part = Sources[1].getImm(),
          Start = registersOf(Def).getSubRegIdxOffset(Part);
          Start <= Bit &&
          Bit < Start + registersOf(Def).getSubRegIdxSize(Part)) {
        add(Sources[0], Bit - Start, Depth);
        return true;
      }
    return false;
  }
  if ((Def.isCopy() || IsAny({"S_MOV_B", "V_MOV_B32_e", "V_MOV_B64_PSEUDO"})) &&
      IsPlain(Sources[0]) && (Sources[0].isReg() || Bit == 0)) {
    add(Sources[0], Bit, Depth);
    return true;
  }
  if (Bit ||
      !IsAny({"V_ADD_U32_e", "V_ADD_CO_U32_e", "V_ADD_U64", "S_ADD_I32",
              "S_ADD_U"}) ||
      !IsPlain(Sources[0]) || !IsPlain(Sources[1]))
    return false;
  add(Sources[0], 0, Depth);
  add(Sources[1], 0, Depth);
  return true;
}

void Sum::add(const MachineOperand &Operand, unsigned Bit, unsigned Depth) {
  if (Operand.isImm()) {
    Constant += Operand.getImm();
    return;
  }
  const MachineInstr &User = *Operand.getParent();
  if (Operand.getSubReg())
    Bit += registersOf(User).getSubRegIdxOffset(Operand.getSubReg());
  Register Reg = Operand.getReg();
  const MachineInstr *Def =
      Reg.isVirtual() ? User.getMF()->getRegInfo().getUniqueVRegDef(Reg)
                      : nullptr;
  // A chain of sums may double at each step.
  constexpr unsigned MostSteps = 24, MostTerms = 16;
  if (!Def || !Def->getOperand(0).isReg() ||
      Def->getOperand(0).getReg() != Reg || Depth == MostSteps ||
      Terms.size() >= MostTerms || !addDefinition(*Def, Bit, Depth + 1))
    Terms.emplace_back(Reg, Bit);
  IsCut |= Depth == MostSteps || Terms.size() > MostTerms;
}

AddressReader::AddressReader(const MachineFunction &MF)
    : MF(MF), OldRegisters(MF.getRegInfo().getNumVirtRegs()) {}

unsigned AddressReader::numberOf(std::vector<uint64_t> Key) {
  return Numbers.try_emplace(std::move(Key), Numbers.size() + 1).first->second;
}

void AddressReader::readEncoding(const MachineInstr &MI, unsigned Bytes,
                                 EncodedAccess &Into) {
  AccessOperands Operands = accessOperands(MI);
  StringRef Name = opcodeName(MI);
  if (Operands.PairBase)
    Operands.Bases = {Operands.PairBase};
  Operands.Bases.push_back(Operands.ScalarOffset);
  // An index or a descriptor is not added to the address as it stands.
  bool IsSum = !Name.contains("BUFFER") && !Name.contains("_SADDR");
  std::vector<uint64_t> Key = {uint8_t(Name[0]), uint8_t(Name[1]),
                               Name.contains("_IDXEN"),
                               Name.contains("_BOTHEN")};
  Sum Address;
  for (const MachineOperand *Base : Operands.Bases)
    if (Base && !Base->isReg())
      Key.push_back(Base->isFI() ? Base->getIndex() : 0);
    else if (Base && IsSum)
      Address.add(*Base, 0, 0);
    else if (Base)
      Address.Terms.emplace_back(Base->getReg(), Base->getSubReg());
  sort(Address.Terms);
  for (auto [Reg, Part] : Address.Terms) {
    Key.insert(Key.end(), {Reg.id(), Part});
    Into.HasUnclearAddress |=
        !Reg.isVirtual() ||
        Reg.id() - Register::index2VirtReg(0).id() >= OldRegisters;
  }
  // The scalar loads of gfx6 and gfx7 count their offsets in dwords, and a
  // buffer's frame index is no base operand.
  Into.HasUnclearAddress |=
      Address.IsCut ||
      (Operands.Family == RegionAccess::Scalar &&
       !MF.getSubtarget().checkFeatures("+gfx8-insts")) ||
      (!IsSum && any_of(MI.operands(), std::mem_fn(&MachineOperand::isFI)));

  auto Add = [&, Origin = numberOf(Key)](int64_t Offset, unsigned Size) {
    Into.Encoded.push_back(
        {Origin, int32_t(Address.Constant + Offset), Size, MI.mayStore()});
  };
  // The 16 bits of an LDS offset have no sign, but selection extends the top
  // one.
  if (!Operands.PairBase)
    return Add(Operands.Family == RegionAccess::LDS ? uint16_t(Operands.Offset)
                                                    : Operands.Offset,
               Bytes);
  for (int64_t Offset : Operands.PairOffsets)
    Add(Offset * (Bytes / 2) * (Name.contains("ST64") ? 64 : 1), Bytes / 2);
}

void AddressReader::readMemoryOperands(const MachineInstr &MI,
                                       EncodedAccess &Into) {
  for (const MachineMemOperand *Memory : MI.memoperands()) {
    Footprint &Part = Into.Stated.emplace_back();
    Part.IsWrite = Memory->isStore();
    if (Memory->getSize().hasValue())
      Part.Bytes = Memory->getSize().getValue();
    // The memory operand of a buffer names only its descriptor.
    const Value *Pointer = Memory->getValue();
    if (!Pointer || isa<ConstantData>(getUnderlyingObject(Pointer)) ||
        Memory->getAddrSpace() > AMDGPUAS::CONSTANT_ADDRESS_32BIT)
      continue;
    Pointer = GetPointerBaseWithConstantOffset(Pointer, Part.Offset,
                                               MF.getDataLayout());
    Part.Origin = numberOf({reinterpret_cast<uintptr_t>(Pointer)});
    Part.Offset += Memory->getOffset();
  }
}

std::vector<EncodedAccess> AddressReader::accesses() {
  std::vector<EncodedAccess> All;
  for (const MachineBasicBlock &Block : MF)
    for (const MachineInstr &MI : Block)
      if (unsigned Bytes =
              MI.mayLoadOrStore() ? amdgpu::memoryBytesOf(opcodeName(MI)) : 0) {
        All.push_back({textOf(MI)});
        readEncoding(MI, Bytes, All.back());
        readMemoryOperands(MI, All.back());
      }
  return All;
}

} // namespace miscount::linked

#include "harness/linked/amdgpu/AMDGPUOperands.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

// This function is generated, and declared in no installed header. LLVM has one
// of these forms, and the linker leaves the others null.
namespace llvm::AMDGPU {
enum class OpName : uint16_t;
LLVM_ATTRIBUTE_WEAK int16_t getNamedOperandIdx(uint16_t, uint16_t);
LLVM_ATTRIBUTE_WEAK int16_t getNamedOperandIdx(uint16_t, OpName);
LLVM_ATTRIBUTE_WEAK int16_t getNamedOperandIdx(uint32_t, OpName);
} // namespace llvm::AMDGPU

using namespace llvm;

namespace miscount::linked {

template <typename OpcodeType, typename NameType>
static std::optional<int> askIfLinked(unsigned Opcode, unsigned Name) {
  int16_t (*Ask)(OpcodeType, NameType) = AMDGPU::getNamedOperandIdx;
  if (!Ask)
    return std::nullopt;
  return Ask(Opcode, static_cast<NameType>(Name));
}

/// Where an opcode has the operand numbered \p Name; -1 if it has none.
static int namedOperandIndex(unsigned Opcode, unsigned Name) {
  for (auto *Ask :
       {askIfLinked<uint16_t, uint16_t>, askIfLinked<uint16_t, AMDGPU::OpName>,
        askIfLinked<uint32_t, AMDGPU::OpName>})
    if (std::optional<int> Index = Ask(Opcode, Name))
      return *Index;
  return -1;
}

namespace {

/// The numbers of operand names. No installed header has them and they change
/// with each release, so they are read off instructions whose layout is known.
struct OperandNames {
  unsigned VDst, SAddr, VAddr, Offset, Addr, Data0, Data1, Offset0, Offset1,
      VData, SRsrc, SOffset, SDst, SBase, VAddr0, Rsrc;

  explicit OperandNames(const MCInstrInfo &Table) {
    auto Learn = [&](StringRef Landmark, ArrayRef<unsigned *> Operands) {
      unsigned Opcode = 0;
      while (Table.getName(Opcode) != Landmark)
        if (++Opcode == Table.getNumOpcodes())
          report_fatal_error("miscount needs the opcode " + Landmark);
      for (auto [Index, Name] : enumerate(Operands))
        if (Name)
          for (*Name = 0; namedOperandIndex(Opcode, *Name) != int(Index);)
            if (++*Name > UINT8_MAX)
              report_fatal_error("miscount cannot read " + Landmark);
    };
    Learn("GLOBAL_LOAD_DWORD_SADDR", {&VDst, &SAddr, &VAddr, &Offset});
    Learn("DS_WRITE2_B32", {&Addr, &Data0, &Data1, &Offset0, &Offset1});
    Learn("BUFFER_STORE_DWORD_OFFEN", {&VData, nullptr, &SRsrc, &SOffset});
    Learn("S_LOAD_DWORD_IMM", {&SDst, &SBase});
    Learn("IMAGE_LOAD_V1_V2_gfx12", {nullptr, &VAddr0, nullptr, &Rsrc});
  }
};

} // namespace

StringRef opcodeName(const MachineInstr &MI) {
  return MI.getMF()->getSubtarget().getInstrInfo()->getName(MI.getOpcode());
}

std::string textOf(const MachineInstr &MI) {
  if (MI.isBundle())
    return textOf(*std::next(MI.getIterator()));
  const MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  const TargetRegisterInfo *TRI = MRI.getTargetRegisterInfo();
  std::string Results, Operands;
  for (const MachineOperand &Operand : MI.explicit_operands()) {
    if (MI.isInlineAsm() || (!Operand.isReg() && !Operand.isImm()))
      break;
    std::string &Into = Operand.isReg() && Operand.isDef() ? Results : Operands;
    raw_string_ostream Out(Into);
    Out << (Into.empty() ? "" : ", ");
    if (Operand.isImm())
      Out << Operand.getImm();
    else
      Out << printReg(Operand.getReg(), TRI, 0, &MRI);
    if (Operand.isReg() && Operand.getSubReg())
      Out << "." << TRI->getSubRegIndexName(Operand.getSubReg());
  }
  return cat(Results, Results.empty() ? "" : " = ", opcodeName(MI),
             Operands.empty() ? "" : " ", Operands);
}

AccessOperands accessOperands(const MachineInstr &MI) {
  static const OperandNames N(*MI.getMF()->getSubtarget().getInstrInfo());
  auto Get = [&](unsigned Name) {
    int Index = namedOperandIndex(MI.getOpcode(), Name);
    return Index < 0 ? nullptr : &MI.getOperand(Index);
  };
  auto Either = [&](unsigned First, unsigned Second) {
    return Get(First) ? Get(First) : Get(Second);
  };
  auto Immediate = [&](unsigned Name) {
    return Get(Name) && Get(Name)->isImm() ? Get(Name)->getImm() : 0;
  };
  auto Register = [&](unsigned Name) {
    return Get(Name) && Get(Name)->isReg() ? Get(Name) : nullptr;
  };

  // The names say the encoding, and outlast the bits of MCInstrDesc::TSFlags.
  StringRef Kind = opcodeName(MI).split('_').first;
  int64_t Offset = Immediate(N.Offset);
  if (Kind == "DS" && Get(N.Addr) && Get(N.Offset))
    return {
        RegionAccess::LDS, {Get(N.Addr)}, {Either(N.VDst, N.Data0)}, Offset};
  if (Kind == "DS" && Get(N.Addr) && Get(N.Offset1)) {
    int64_t First = Immediate(N.Offset0) & 0xff,
            Second = Immediate(N.Offset1) & 0xff;
    // Two offsets make one access only if they are consecutive.
    if (First + 1 != Second)
      return {RegionAccess::Other, {}, {}, 0, Get(N.Addr), {First, Second}};
    return {RegionAccess::LDSPair,
            {Get(N.Addr)},
            {Either(N.VDst, N.Data0), Get(N.VDst) ? nullptr : Get(N.Data1)},
            First,
            Get(N.Addr),
            {First, Second}};
  }
  if ((Kind == "BUFFER" || Kind == "TBUFFER") && Get(N.SRsrc))
    return {Kind == "BUFFER" ? RegionAccess::Buffer : RegionAccess::TypedBuffer,
            {Get(N.SRsrc), Register(N.VAddr), Register(N.SOffset)},
            {Either(N.VDst, N.VData)},
            Offset + Immediate(N.SOffset)};
  if (const MachineOperand *Resource = Either(N.SRsrc, N.Rsrc);
      Kind == "IMAGE" && Resource) {
    AccessOperands Found{
        RegionAccess::Image, {Resource, Get(N.VAddr)}, {Get(N.VData)}};
    for (const MachineOperand *Part = Get(N.VAddr0); Part && Part < Resource;)
      Found.Bases.push_back(Part++);
    return Found;
  }
  if (Kind == "S" && Get(N.SBase))
    return {RegionAccess::Scalar,
            {Get(N.SBase)},
            {Get(N.SDst)},
            Offset,
            nullptr,
            {},
            Register(N.SOffset)};
  if (Kind == "FLAT" || Kind == "GLOBAL" || Kind == "SCRATCH" ||
      Kind == "CLUSTER")
    return {RegionAccess::Flat,
            {Get(N.VAddr), Get(N.SAddr)},
            {Either(N.VDst, N.VData)},
            Offset};
  return {};
}

} // namespace miscount::linked

#include "harness/linked/amdgpu/PrintedCode.h"
#include "harness/linked/amdgpu/AMDGPUOperands.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Function.h"

using namespace llvm;

namespace miscount::linked {

namespace {

class CodePrinter {
public:
  std::string print(const MachineFunction &MF, bool OnlyWaits);

private:
  void printOperands(const MachineInstr &MI);
  void printMemory(const MachineMemOperand &Memory);
  std::string nameOf(const MDNode &Node);
  unsigned numberOf(const void *Thing) {
    return Numbers.try_emplace(Thing, Numbers.size()).first->second;
  }

  std::string Nodes, Body;
  DenseMap<const void *, unsigned> Numbers;
};

} // namespace

std::string CodePrinter::nameOf(const MDNode &Node) {
  bool IsNew = !Numbers.contains(&Node);
  std::string Name = cat("!", numberOf(&Node));
  if (!IsNew)
    return Name;
  std::vector<std::string> Operands;
  for (const MDOperand &Operand : Node.operands()) {
    const auto *Inner = dyn_cast_or_null<MDNode>(Operand.get());
    Operands.push_back(Inner ? nameOf(*Inner) : "null");
  }
  Nodes += cat(Name, " = !{", join(Operands, ", "), "}\n");
  return Name;
}

void CodePrinter::printMemory(const MachineMemOperand &Memory) {
  Body += cat("(", Memory.isInvariant() ? "invariant " : "",
              Memory.isLoad() ? "load " : "", Memory.isStore() ? "store " : "",
              "unknown-size");
  if (Memory.getValue())
    Body += cat(" on %ir.", numberOf(Memory.getValue()));
  AAMDNodes Tags = Memory.getAAInfo();
  if (Tags.TBAA || Tags.TBAAStruct)
    Body += ", !tbaa !{}";
  if (Tags.Scope)
    Body += ", !alias.scope " + nameOf(*Tags.Scope);
  if (Tags.NoAlias)
    Body += ", !noalias " + nameOf(*Tags.NoAlias);
  Body += cat(", addrspace ", Memory.getAddrSpace(), ")");
}

void CodePrinter::printOperands(const MachineInstr &MI) {
  const TargetRegisterInfo &TRI = *MI.getMF()->getSubtarget().getRegisterInfo();
  unsigned Results = 0;
  while (Results < MI.getNumOperands() && MI.getOperand(Results).isReg() &&
         MI.getOperand(Results).isDef() && !MI.getOperand(Results).isImplicit())
    ++Results;
  auto Print = [&](unsigned From, unsigned To) {
    for (unsigned Index = From; Index < To; ++Index) {
      const MachineOperand &Operand = MI.getOperand(Index);
      Body += Index == From ? " " : ", ";
      if (!Operand.isReg() || !Operand.getReg().isPhysical()) {
        Body += Operand.isImm() ? cat(Operand.getImm()) : "other";
        continue;
      }
      if (Operand.isImplicit())
        Body += Operand.isDef() ? "implicit-def " : "implicit ";
      else if (Operand.isDef() && Index >= Results)
        Body += "def ";
      Body += Operand.isUndef() ? "undef $" : "$";
      Body += StringRef(TRI.getName(Operand.getReg())).lower();
    }
  };
  Print(0, Results);
  Body += Results ? " = " : "";
  Body += opcodeName(MI);
  Print(Results, MI.getNumOperands());

  for (auto [Index, Memory] : enumerate(MI.memoperands())) {
    Body += Index ? ", " : " :: ";
    printMemory(*Memory);
  }
  if (const DILocation *At = MI.getDebugLoc(); At && At->getLine())
    Body += cat(" ; ", At->getFilename().split('\n').first, ":", At->getLine());
}

static bool isEntryFunction(const Function &F) {
  using namespace CallingConv;
  return is_contained<ID>({AMDGPU_KERNEL, SPIR_KERNEL, AMDGPU_VS, AMDGPU_GS,
                           AMDGPU_PS, AMDGPU_CS, AMDGPU_ES, AMDGPU_HS,
                           AMDGPU_LS},
                          F.getCallingConv());
}

std::string CodePrinter::print(const MachineFunction &MF, bool OnlyWaits) {
  for (const MachineBasicBlock &Block : MF) {
    Body += cat("bb.", Block.getNumber(), ":\nsuccessors:");
    for (const MachineBasicBlock *Next : Block.successors())
      Body += cat(" %bb.", Next->getNumber(), ",");
    for (const MachineInstr &MI : Block.instrs()) {
      if (MI.isMetaInstruction())
        continue;
      Body += "\n";
      if (OnlyWaits && !opcodeName(MI).starts_with("S_WAIT"))
        Body += opcodeName(MI);
      else
        printOperands(MI);
    }
    Body += "\n";
  }
  return cat(Nodes, "name: function\nisEntryFunction: ",
             isEntryFunction(MF.getFunction()) ? "true" : "false", "\nbody:\n",
             Body);
}

std::string printCode(const MachineFunction &MF) {
  return CodePrinter().print(MF, /*OnlyWaits=*/false);
}

std::string printWaits(const MachineFunction &MF) {
  return CodePrinter().print(MF, /*OnlyWaits=*/true);
}

} // namespace miscount::linked

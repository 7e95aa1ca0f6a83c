// What can be said of scheduling groups with LLVM's tools alone.
#include "formats/amdgpu/Opcodes.h"
#include "formats/mir/MIRText.h"
#include "oracles/amdgpu/groups/Hints.h"

namespace miscount::groups {

static bool endsRegion(const mir::Instruction &Code) {
  return amdgpu::startsWithAny(Code.Opcode, "SCHED_BARRIER SI_CALL ADJCALL "
                                            "S_SET INLINEASM BUNDLE") ||
         llvm::any_of(Code.Registers, [](const mir::RegisterOperand &Operand) {
           return Operand.IsDef && Operand.Name.starts_with("$exec");
         });
}

static bool mayDepend(const mir::Instruction &A, const mir::Instruction &B) {
  auto KeepsOrder = [](const mir::Instruction &Code) {
    return !Code.Memory.empty() ||
           (!Code.Opcode.starts_with("SCHED_GROUP") &&
            llvm::none_of(Code.Registers,
                          std::mem_fn(&mir::RegisterOperand::IsDef)));
  };
  // The names of physical registers do not say which overlap.
  auto FileOf = [](StringRef Name) {
    return Name[0] == '%' ? Name.split('.').first : Name.take_front(4);
  };
  for (const mir::RegisterOperand &Own : A.Registers)
    for (const mir::RegisterOperand &Other : B.Registers)
      if ((Own.IsDef || Other.IsDef) && FileOf(Own.Name) == FileOf(Other.Name))
        return true;
  return KeepsOrder(A) && KeepsOrder(B);
}

static GroupStep stepOf(ArrayRef<mir::Instruction> Code, unsigned First) {
  GroupStep Step;
  for (auto [Index, Each] : llvm::enumerate(Code)) {
    Step.Nodes.push_back(
        {unsigned(First + Index),
         Each.text(),
         {{Each.Opcode.str(),
           llvm::any_of(Each.Memory, std::mem_fn(&mir::MemoryOperand::Loads)),
           llvm::any_of(Each.Memory,
                        std::mem_fn(&mir::MemoryOperand::Stores))}}});
    for (unsigned Earlier = 0; Earlier < Index; ++Earlier)
      if (mayDepend(Code[Earlier], Each))
        Step.Dependences.push_back({Earlier, unsigned(Index)});
  }
  return Step;
}

static void addBlock(ArrayRef<mir::Instruction> Before,
                     ArrayRef<mir::Instruction> After, ScheduledFunction &F) {
  llvm::StringMap<std::deque<unsigned>> Positions;
  for (auto [Index, Code] : llvm::enumerate(Before))
    Positions[Code.text()].push_back(F.Instructions.size() + Index);
  for (const mir::Instruction &Code : After)
    if (auto &Left = Positions[Code.text()]; !Left.empty()) {
      F.Blocks.back().After.push_back(Left.front());
      Left.pop_front();
    }
  // Only a block that is plainly one region is read.
  if (llvm::none_of(Before.drop_back(), endsRegion) &&
      llvm::any_of(Before, [](const mir::Instruction &Code) {
        return Code.Opcode == "SCHED_GROUP_BARRIER";
      })) {
    F.Groups.push_back(stepOf(Before, F.Instructions.size()));
    F.Groups.back().Block = F.Blocks.size() - 1;
  }
  F.Instructions.resize(F.Instructions.size() + Before.size());
}

std::vector<ScheduledFunction> readPrintedGroups(StringRef Before,
                                                 StringRef After) {
  std::vector<ScheduledFunction> Functions;
  for (auto [Old, New] :
       llvm::zip(mir::readFunctions(Before), mir::readFunctions(After))) {
    ScheduledFunction &F = Functions.emplace_back();
    F.Name = Old.Name;
    for (auto [OldBlock, NewBlock] : llvm::zip(Old.Blocks, New.Blocks)) {
      F.Blocks.push_back({OldBlock.Name.str()});
      if (!OldBlock.Instructions.empty())
        addBlock(OldBlock.Instructions, NewBlock.Instructions, F);
    }
  }
  return Functions;
}

} // namespace miscount::groups

#include "harness/linked/Linked.h"
#include "llvm/CodeGen/MachineBlockFrequencyInfo.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Function.h"

using namespace llvm;

namespace miscount::linked {

static MachineInstruction describe(const MachineInstr &MI) {
  MachineInstruction Result;
  Result.IsPseudo = MI.isPseudo();
  if (MI.isPseudoProbe()) {
    Result.Kind = MI.getOperand(2).getImm() == 0
                      ? MachineInstruction::BlockProbe
                      : MachineInstruction::CallProbe;
    Result.ProbeGuid = MI.getOperand(0).getImm();
    Result.ProbeId = MI.getOperand(1).getImm();
  } else if (MI.isMetaInstruction()) {
    Result.Kind = MachineInstruction::Meta;
  } else if (MI.isCall()) {
    Result.Kind = MachineInstruction::Call;
  }
  for (const DILocation *At = MI.getDebugLoc(); At; At = At->getInlinedAt())
    Result.At.push_back({At->getSubprogramLinkageName().str(),
                         At->getScope()->getSubprogram()->getLine(),
                         At->getLine(), At->getDiscriminator()});
  return Result;
}

static std::vector<MachineBlock> snapshot(const MachineFunction &MF,
                                          bool WithInstructions) {
  std::vector<unsigned> Positions(MF.getNumBlockIDs());
  for (auto [Position, MBB] : enumerate(MF))
    Positions[MBB.getNumber()] = Position;
  std::vector<MachineBlock> Blocks;
  for (const MachineBasicBlock &MBB : MF) {
    MachineBlock &Block = Blocks.emplace_back();
    Block.Name = cat("bb.", MBB.getNumber());
    for (auto Edge = MBB.succ_begin(); Edge != MBB.succ_end(); ++Edge) {
      Block.Successors.push_back(Positions[(*Edge)->getNumber()]);
      Block.Probabilities.push_back(
          MBB.getSuccProbability(Edge).getNumerator());
    }
    if (WithInstructions)
      for (const MachineInstr &MI : MBB)
        Block.Instructions.push_back(describe(MI));
  }
  return Blocks;
}

namespace {

class FlowSensitiveWatcher final : public MachineWatcher {
public:
  explicit FlowSensitiveWatcher(Observation &Observed)
      : Steps(Observed.MachineSteps) {}

  unsigned watch(StringRef Pass) override {
    if (Pass == "fs-profile-loader")
      return FSPass | LoaderBit;
    if (Pass != "mirfs-discriminators")
      return 0;
    // Block placement, and pass 2 with it, runs only when optimising.
    bool IsOptimising = codeGenLevel() != CodeGenOptLevel::None;
    return FSPass = FSPass == 0 ? 1 : FSPass == 1 && IsOptimising ? 2 : 4;
  }

  void before(unsigned Watched, MachineFunction &MF) override {
    Steps.push_back({bool(Watched & LoaderBit), Watched & ~LoaderBit,
                     MF.getName().str(), snapshot(MF, true)});
  }

  void after(unsigned Watched, MachineFunction &MF,
             const MachineBlockFrequencyInfo *Frequencies) override {
    Steps.back().After = snapshot(MF, !(Watched & LoaderBit));
    if (Frequencies && Steps.back().IsLoader)
      for (auto [Block, MBB] : zip(Steps.back().After, MF))
        Block.Frequency = Frequencies->getBlockFreq(&MBB).getFrequency();
  }

private:
  static constexpr unsigned LoaderBit = 8;
  std::vector<MachineStep> &Steps;
  unsigned FSPass = 0;
};

} // namespace

std::unique_ptr<MachineWatcher>
watchFlowSensitivePasses(Observation &Observed) {
  return std::make_unique<FlowSensitiveWatcher>(Observed);
}

} // namespace miscount::linked

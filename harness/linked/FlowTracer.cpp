// Records each function's weighted graph whenever a pass of llc has changed it.
#include "harness/linked/Linked.h"
#include "llvm/CodeGen/LazyMachineBlockFrequencyInfo.h"
#include "llvm/CodeGen/MachineBlockFrequencyInfo.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/ProfDataUtils.h"
#include "llvm/PassInfo.h"

using namespace llvm;

namespace miscount::linked {

static std::string conditionName(const Value *Condition) {
  if (auto *Frozen = dyn_cast<FreezeInst>(Condition))
    Condition = Frozen->getOperand(0);
  return Condition->hasName() ? cat("%", Condition->getName()) : "";
}

static void describe(const BasicBlock &BB, FlowBlock &Block) {
  SmallVector<uint32_t> Weights;
  for (const Instruction &I : BB)
    if (auto *Call = dyn_cast<CallBase>(&I)) {
      if (const Function *Callee = Call->getCalledFunction();
          Callee && !Callee->isIntrinsic())
        Block.Calls.push_back(Callee->getName().str());
    } else if (auto *Select = dyn_cast<SelectInst>(&I)) {
      Block.Selects.push_back({conditionName(Select->getCondition())});
      if (extractBranchWeights(I, Weights) && Weights.size() == 2 &&
          (Weights[0] || Weights[1]))
        Block.Selects.back().Share =
            Weights[0] / (double(Weights[0]) + Weights[1]);
    }
  const Instruction &Last = *BB.getTerminator();
  if (Last.getNumSuccessors() > 1 && extractBranchWeights(Last, Weights))
    Block.Weights.assign(Weights.begin(), Weights.end());
  if (isa<SwitchInst>(Last)) {
    Block.Ending = FlowBlock::Switch;
  } else if (isa<UnreachableInst>(Last)) {
    Block.Ending = FlowBlock::Unreachable;
  } else if (StringRef(Last.getOpcodeName()) == "br" &&
             Last.getNumSuccessors() == 2) {
    Block.Ending = FlowBlock::Branch;
    Block.Condition = conditionName(Last.getOperand(0));
  }
}

static void describe(const MachineBasicBlock &MBB, FlowBlock &Block) {
  if (MBB.hasSuccessorProbabilities())
    for (auto Edge = MBB.succ_begin(); Edge != MBB.succ_end(); ++Edge)
      Block.Weights.push_back(MBB.getSuccProbability(Edge).getNumerator());
  for (const MachineInstr &MI : MBB.instrs()) {
    if (MI.isIndirectBranch(MachineInstr::IgnoreBundle))
      Block.Ending = FlowBlock::Switch;
    if (!MI.isCall(MachineInstr::IgnoreBundle))
      continue;
    if (MI.isReturn() && !MI.isBarrier())
      Block.Ending = FlowBlock::ConditionalTailCall;
    if (auto *Callee =
            find_if(MI.operands(), std::mem_fn(&MachineOperand::isGlobal));
        Callee != MI.operands_end())
      Block.Calls.push_back(Callee->getGlobal()->getName().str());
  }
}

/// Most passes change no edge, so this has to cost less than a stage does.
static hash_code shapeOf(const Function &F) {
  hash_code Hash(0);
  for (const BasicBlock &BB : F) {
    Hash = hash_combine(Hash, &BB);
    for (const BasicBlock *To : successors(&BB))
      Hash = hash_combine(Hash, To);
    for (const Instruction &I : BB)
      if (isa<SelectInst, CallBase>(I) || I.isTerminator())
        Hash = hash_combine(Hash, &I, I.getMetadata(LLVMContext::MD_prof));
  }
  return Hash;
}

static hash_code shapeOf(const MachineFunction &MF) {
  hash_code Hash(1);
  for (const MachineBasicBlock &MBB : MF) {
    Hash = hash_combine(Hash, &MBB, MBB.getNumber());
    for (auto Edge = MBB.succ_begin(); Edge != MBB.succ_end(); ++Edge)
      Hash = hash_combine(Hash, *Edge,
                          MBB.getSuccProbability(Edge).getNumerator());
  }
  return Hash;
}

namespace {

/// What has been seen of one function.
class Tracer {
public:
  void look(const Function &F, const MachineFunction *MF,
            const MachineBlockFrequencyInfo *Frequencies, bool NextAsks,
            FlowStage Next, FlowTrace &Into);

  size_t Position = 0;

private:
  void addStage(const Function &F, const MachineFunction *MF, FlowStage Next,
                FlowTrace &Into);
  template <typename FunctionT>
  void addBlocks(const FunctionT &F, FlowStage &Stage);

  bool HasGivenUp = false;
  /// The frequencies have outlived the last change.
  bool IsKept = false;
  hash_code Shape{0};
  /// A pass may give a block's address to a new one only after deleting it.
  DenseMap<const void *, unsigned> Identities;
  DenseMap<const void *, unsigned> PositionsInIR;
};

class TracePass final : public FunctionPass {
public:
  using Observer = std::function<void(const Function &, const MachineFunction *,
                                      const MachineBlockFrequencyInfo *)>;
  explicit TracePass(Observer Look) : FunctionPass(ID), Look(std::move(Look)) {}

  StringRef getPassName() const override { return "miscount's observer"; }
  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.setPreservesAll();
    Usage.addUsedIfAvailable<MachineBlockFrequencyInfoWrapperPass>();
  }
  bool runOnFunction(Function &F) override {
    auto *Code = getAnalysisIfAvailable<MachineModuleInfoWrapperPass>();
    auto *Kept = getAnalysisIfAvailable<MachineBlockFrequencyInfoWrapperPass>();
    Look(F, Code ? Code->getMMI().getMachineFunction(F) : nullptr,
         Kept ? &Kept->getMBFI() : nullptr);
    return false;
  }

private:
  static inline char ID = 0;
  Observer Look;
};

class TracedPipeline final : public legacy::PassManager {
public:
  explicit TracedPipeline(Observation &Observed) : Flows(Observed.Flows) {}

  void add(Pass *P) override;

private:
  std::vector<FlowTrace> &Flows;
  DenseMap<const Function *, Tracer> Tracers;
  StringMap<unsigned> Instances;
  /// The pass that was added last.
  FlowStage Last;
  PassKind LastKind = PT_Module;
  bool HasEnded = false;
};

} // namespace

template <typename FunctionT>
void Tracer::addBlocks(const FunctionT &F, FlowStage &Stage) {
  DenseMap<const void *, unsigned> Positions, Living;
  for (auto [Position, B] : enumerate(F))
    Positions[&B] = Position;
  unsigned NextIdentity = 0;
  for (unsigned Each : make_second_range(Identities))
    NextIdentity = std::max(NextIdentity, Each);
  for (const auto &B : F) {
    FlowBlock &Block = Stage.Blocks.emplace_back();
    unsigned Known = Identities.lookup(&B);
    Living[&B] = Block.Identity = Known ? Known : ++NextIdentity;
    for (const auto *To : children<decltype(&B)>(&B))
      Block.Successors.push_back(Positions[To]);
    describe(B, Block);
  }
  Identities = std::move(Living);
  if (!Stage.IsMachineCode)
    PositionsInIR = std::move(Positions);
}

void Tracer::look(const Function &F, const MachineFunction *MF,
                  const MachineBlockFrequencyInfo *Frequencies, bool NextAsks,
                  FlowStage Next, FlowTrace &Into) {
  // GlobalISel may give up half-way, and leave the function to another
  // selector.
  if (MF && Next.Pass == "irtranslator" &&
      MF->getProperties().hasProperty(
          MachineFunctionProperties::Property::FailedISel))
    HasGivenUp = true;
  if (HasGivenUp && MF && !MF->empty())
    return;
  HasGivenUp = false;
  Next.IsMachineCode = MF && !MF->empty();
  hash_code Now = Next.IsMachineCode ? shapeOf(*MF) : shapeOf(F);
  bool HasChanged = std::exchange(Shape, Now) != Now;
  if (HasChanged)
    addStage(F, MF, std::move(Next), Into);
  // What a pass claims to keep does no harm until another asks for it.
  IsKept = Frequencies && (IsKept || HasChanged);
  FlowStage &Stage = Into.Stages.back();
  if (!Frequencies || !Stage.IsMachineCode || Stage.HasFrequencies ||
      (IsKept && !NextAsks))
    return;
  Stage.HasFrequencies = true;
  for (auto [MBB, Block] : zip(*MF, Stage.Blocks))
    Block.Frequency = Frequencies->getBlockFreq(&MBB).getFrequency();
  // Frequencies that were worked out afresh get a stage that changes nothing.
  if (!IsKept) {
    Into.Stages.push_back(Stage);
    Into.Stages.end()[-2].HasFrequencies = false;
  }
}

void Tracer::addStage(const Function &F, const MachineFunction *MF,
                      FlowStage Next, FlowTrace &Into) {
  FlowStage &Stage = Into.Stages.emplace_back(std::move(Next));
  if (!Stage.IsMachineCode) {
    addBlocks(F, Stage);
    for (auto [Position, BB, Block] : enumerate(F, Stage.Blocks))
      Block.Name =
          BB.hasName() ? cat("%", BB.getName()) : cat("block ", Position);
    return;
  }
  addBlocks(*MF, Stage);
  for (auto [MBB, Block] : zip(*MF, Stage.Blocks)) {
    Block.Name = cat("%bb.", MBB.getNumber());
    if (auto Found = PositionsInIR.find(MBB.getBasicBlock());
        Found != PositionsInIR.end())
      Block.Origin = Found->second;
  }
}

void TracedPipeline::add(Pass *P) {
  const PassInfo *Info = Pass::lookupPassInfo(P->getPassID());
  // A look between two loop passes would change the order in which they run.
  bool Interleaves = LastKind == PT_Loop && P->getPassKind() == PT_Loop;
  if (HasEnded || P->getAsImmutablePass())
    return PassManager::add(P);
  AnalysisUsage Usage;
  P->getAnalysisUsage(Usage);
  bool Asks = is_contained(Usage.getRequiredSet(),
                           &MachineBlockFrequencyInfoWrapperPass::ID) ||
              is_contained(Usage.getRequiredSet(),
                           &LazyMachineBlockFrequencyInfoPass::ID);
  if (!Interleaves)
    PassManager::add(
        new TracePass([this, Next = Last, Asks](const Function &F, auto *MF,
                                                auto *Frequencies) {
          auto [Entry, IsNew] = Tracers.try_emplace(&F);
          if (IsNew) {
            Entry->second.Position = Flows.size();
            Flows.push_back({F.getName().str()});
          }
          Entry->second.look(F, MF, Frequencies, Asks, Next,
                             Flows[Entry->second.Position]);
        }));
  Last.Pass = Info ? Info->getPassArgument() : P->getPassName();
  Last.Instance = Instances[Last.Pass]++;
  LastKind = P->getPassKind();
  HasEnded = P->getPassName().ends_with(" Printer") ||
             P->getPassName() == "MIR Printing Pass";
  PassManager::add(P);
}

std::unique_ptr<legacy::PassManager> tracedPipeline(Observation &Observed) {
  return std::make_unique<TracedPipeline>(Observed);
}

} // namespace miscount::linked

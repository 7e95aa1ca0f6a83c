// Records the code around both machine schedulers and the passes that merge
// accesses and insert waits, and the cluster edges that LLVM adds in between. A
// stand-in puts a recorder around each real cluster mutation in the real
// pipeline.
#include "harness/linked/Linked.h"
#include "harness/linked/StandIn.h"
#include "harness/linked/amdgpu/AMDGPUAddresses.h"
#include "harness/linked/amdgpu/PrintedCode.h"
#include "harness/linked/amdgpu/Recording.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineScheduler.h"
#include "llvm/CodeGen/ScheduleDAGInstrs.h"
#include "llvm/CodeGen/ScheduleDAGMutation.h"
#include "llvm/IR/Function.h"

using namespace llvm;

namespace miscount::linked {

std::optional<Recording> Recording::Current;

namespace {

std::optional<Recording> &Current = Recording::Current;

class RecordedMutation final : public ScheduleDAGMutation {
public:
  RecordedMutation(std::unique_ptr<ScheduleDAGMutation> Real, bool OfLoads)
      : Real(std::move(Real)), OfLoads(OfLoads) {}

  void apply(ScheduleDAGInstrs *DAG) override {
    if (Current && DAG->MF.getSubtarget().getTargetTriple().isAMDGCN())
      Current->cluster(*DAG, Real.get(), OfLoads);
    else if (Real)
      Real->apply(DAG);
  }

private:
  /// Null if clustering is turned off.
  std::unique_ptr<ScheduleDAGMutation> Real;
  bool OfLoads;
};

class SchedulerWatcher final : public MachineWatcher {
public:
  explicit SchedulerWatcher(Observation &Observed) : Observed(Observed) {}

  unsigned watch(StringRef Pass) override {
    return Pass == "machine-scheduler" ? BeforeAllocation
           : Pass == "postmisched"     ? AfterAllocation
           : Pass == MergeStep::Pass   ? Merging
           : Pass == WaitStep::Pass    ? Waiting
                                       : 0;
  }
  void before(unsigned Watched, MachineFunction &MF) override {
    Current.reset();
    if (Watched == Merging)
      Observed.Schedule.Merges.push_back(
          {MF.getName().str(), Addresses.emplace(MF).accesses()});
    else if (Watched == Waiting)
      Observed.Schedule.Waits.push_back({MF.getName().str(), printWaits(MF)});
    else if (MF.getSubtarget().getTargetTriple().isAMDGCN())
      Current.emplace(MF, Watched == AfterAllocation);
  }
  void after(unsigned Watched, MachineFunction &MF,
             const MachineBlockFrequencyInfo *) override {
    if (Watched == Merging)
      Observed.Schedule.Merges.back().After = Addresses->accesses();
    if (Watched == Waiting)
      Observed.Schedule.Waits.back().After = printCode(MF);
    if (Current)
      Observed.Schedule.Functions.push_back(Current->finish(MF));
    Current.reset();
  }

private:
  static constexpr unsigned BeforeAllocation = 1, AfterAllocation = 2,
                            Merging = 3, Waiting = 4;
  std::optional<AddressReader> Addresses;
  Observation &Observed;
};

} // namespace

Recording::Identity Recording::identityOf(const MachineInstr &MI) {
  bool MayBeCopy = MI.getDesc().isRematerializable() && MI.getNumOperands() &&
                   MI.getOperand(0).isReg();
  return {&MI, MayBeCopy ? MI.getOperand(0).getReg().id() : 0};
}

unsigned Recording::positionOf(const MachineInstr &MI) const {
  auto Known = Positions.find(identityOf(MI));
  return Known == Positions.end() ? NewInstruction : Known->second;
}

Recording::Recording(const MachineFunction &MF, bool IsAfterAllocation)
    : Result{MF.getName().str(), IsAfterAllocation,
             MF.getFunction()
                 .getFnAttribute("amdgpu-max-memory-cluster-dwords")
                 .getValueAsString()
                 .str()} {
  for (const MachineBasicBlock &Block : MF) {
    BlockPositions[&Block] = Result.Blocks.size();
    Result.Blocks.push_back({cat("bb.", Block.getNumber())});
    for (const MachineInstr &MI : Block) {
      if (MI.isDebugOrPseudoInstr())
        continue;
      Positions[identityOf(MI)] = Result.Instructions.size();
      Result.Blocks.back().Before.push_back(Result.Instructions.size());
      Result.Instructions.push_back(Reader.instruction(MI));
    }
  }
}

ScheduledFunction Recording::finish(const MachineFunction &MF) {
  for (const MachineBasicBlock &Block : MF)
    for (const MachineInstr &MI : Block)
      if (!MI.isDebugOrPseudoInstr())
        Result.Blocks[BlockPositions.lookup(&Block)].After.push_back(
            positionOf(MI));
  return std::move(Result);
}

/// Loads go by their first ordering edge, and stores by the first from a store.
static unsigned chainGroupOf(const SUnit &Node, bool OfLoads) {
  for (const SDep &Edge : Node.Preds)
    if (Edge.isCtrl() && !Edge.isArtificial() &&
        (OfLoads || Edge.getSUnit()->getInstr()->mayStore()))
      return Edge.getSUnit()->NodeNum + 1;
  return 0;
}

ClusterStep Recording::describeRegion(const ScheduleDAGInstrs &DAG,
                                      bool OfLoads) {
  ClusterStep Step{OfLoads,
                   BlockPositions.lookup(DAG.SUnits[0].getInstr()->getParent()),
                   NewInstruction};
  Step.NodeCount = DAG.SUnits.size();
  // Stores are clustered right after the loads of the same graph.
  if (!Result.Steps.empty())
    Step.Visit = Result.Steps.back().Visit + OfLoads;
  auto IsLink = [](const SDep &Edge) { return Edge.isCluster(); };
  for (const SUnit &Node : DAG.SUnits) {
    const MachineInstr &MI = *Node.getInstr();
    for (const SDep &Edge : Node.Preds)
      if (!Edge.getSUnit()->isBoundaryNode())
        Step.Dependences.push_back({Edge.getSUnit()->NodeNum, Node.NodeNum});
    if (!MI.mayLoadOrStore())
      continue;
    RegionAccess &Access = Step.Accesses.emplace_back(Reader.access(MI));
    Access.Node = Node.NodeNum;
    Access.Instruction = positionOf(MI);
    Access.ChainGroup = chainGroupOf(Node, OfLoads);
    Access.WasClustered =
        any_of(Node.Preds, IsLink) || any_of(Node.Succs, IsLink);
    Step.Region = std::min(Step.Region, Access.Instruction);
  }
  return Step;
}

void Recording::cluster(ScheduleDAGInstrs &DAG, ScheduleDAGMutation *Real,
                        bool OfLoads) {
  if (DAG.SUnits.empty())
    return;
  ClusterStep Step = describeRegion(DAG, OfLoads);
  DenseMap<unsigned, unsigned> AccessOfNode;
  std::vector<size_t> OldEdges;
  for (const RegionAccess &Access : Step.Accesses) {
    AccessOfNode[Access.Node] = OldEdges.size();
    OldEdges.push_back(DAG.SUnits[Access.Node].Preds.size());
  }
  if (Real)
    Real->apply(&DAG);
  for (auto [To, Access] : enumerate(Step.Accesses))
    for (const SDep &Edge :
         ArrayRef(DAG.SUnits[Access.Node].Preds).drop_front(OldEdges[To]))
      if (auto From = AccessOfNode.find(Edge.getSUnit()->NodeNum);
          Edge.isCluster() && From != AccessOfNode.end())
        Step.Links.push_back({From->second, unsigned(To)});
  Result.Steps.push_back(std::move(Step));
}

std::unique_ptr<MachineWatcher> watchSchedulers(Observation &Observed) {
  // A crash may have left one.
  Current.reset();
  return std::make_unique<SchedulerWatcher>(Observed);
}

using MutationFactory = std::unique_ptr<ScheduleDAGMutation>(
    const TargetInstrInfo *, const TargetRegisterInfo *, bool);
// With other parameters, the mangled names would be others too.
static_assert(
    std::is_same_v<MutationFactory, decltype(createLoadClusterDAGMutation)>);
static_assert(
    std::is_same_v<MutationFactory, decltype(createStoreClusterDAGMutation)>);

MISCOUNT_STAND_IN(MutationFactory, recordedLoadMutation, realLoadMutation,
                  MISCOUNT_LOAD_MUTATION);
MISCOUNT_STAND_IN(MutationFactory, recordedStoreMutation, realStoreMutation,
                  MISCOUNT_STORE_MUTATION);

std::unique_ptr<ScheduleDAGMutation>
recordedLoadMutation(const TargetInstrInfo *TII, const TargetRegisterInfo *TRI,
                     bool Reorder) {
  return std::make_unique<RecordedMutation>(realLoadMutation(TII, TRI, Reorder),
                                            true);
}

std::unique_ptr<ScheduleDAGMutation>
recordedStoreMutation(const TargetInstrInfo *TII, const TargetRegisterInfo *TRI,
                      bool Reorder) {
  return std::make_unique<RecordedMutation>(
      realStoreMutation(TII, TRI, Reorder), false);
}

} // namespace miscount::linked

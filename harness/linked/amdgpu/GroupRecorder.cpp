// Records the edges with which LLVM puts instructions into scheduling groups.
#include "harness/linked/StandIn.h"
#include "harness/linked/amdgpu/AMDGPUOperands.h"
#include "harness/linked/amdgpu/Recording.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/ScheduleDAGInstrs.h"
#include "llvm/CodeGen/ScheduleDAGMutation.h"

using namespace llvm;

namespace miscount::linked {

static GroupNode describeNode(const MachineInstr &MI) {
  GroupNode Node{Recording::Current->positionOf(MI), textOf(MI)};
  for (const MachineInstr &Part :
       make_range(MI.getIterator(), getBundleEnd(MI.getIterator())))
    if (!Part.isBundle() || !Part.isBundledWithSucc())
      Node.Parts.push_back({opcodeName(Part).str(), Part.getDesc().mayLoad(),
                            Part.getDesc().mayStore()});
  return Node;
}

static std::vector<std::pair<unsigned, unsigned>>
edgesOf(const ScheduleDAGInstrs &DAG) {
  std::vector<std::pair<unsigned, unsigned>> Edges;
  for (const SUnit &Node : DAG.SUnits)
    for (const SDep &Edge : Node.Preds)
      if (!Edge.getSUnit()->isBoundaryNode())
        Edges.emplace_back(Edge.getSUnit()->NodeNum, Node.NodeNum);
  return Edges;
}

static void record(ScheduleDAGInstrs &DAG, ScheduleDAGMutation &Real) {
  GroupStep Step{Recording::Current->BlockPositions.lookup(
      DAG.SUnits[0].getInstr()->getParent())};
  for (const SUnit &Node : DAG.SUnits)
    Step.Nodes.push_back(describeNode(*Node.getInstr()));
  auto IsBarrier = [&](unsigned Node) {
    return StringRef(Step.Nodes[Node].Text).starts_with("SCHED_GROUP_BARRIER");
  };
  // Older releases take away a barrier's edges, and add some of them again.
  DenseSet<std::pair<unsigned, unsigned>> Old;
  for (auto Edge : edgesOf(DAG))
    if (!IsBarrier(Edge.second))
      Old.insert(Edge);
  Real.apply(&DAG);
  for (auto [From, To] : edgesOf(DAG))
    (Old.contains({From, To}) ? Step.Dependences : Step.Added)
        .push_back({From, To});
  Recording::Current->Result.Groups.push_back(std::move(Step));
}

namespace {

class RecordedSolver final : public ScheduleDAGMutation {
public:
  explicit RecordedSolver(std::unique_ptr<ScheduleDAGMutation> Real)
      : Real(std::move(Real)) {}

  void apply(ScheduleDAGInstrs *DAG) override {
    if (Recording::Current && any_of(DAG->SUnits, [](const SUnit &Node) {
          return opcodeName(*Node.getInstr()) == "SCHED_GROUP_BARRIER";
        }))
      record(*DAG, *Real);
    else
      Real->apply(DAG);
  }

private:
  std::unique_ptr<ScheduleDAGMutation> Real;
};

} // namespace

// The parameter is an enumeration that only the back end declares.
using SolverFactory = std::unique_ptr<ScheduleDAGMutation>(int);
MISCOUNT_STAND_IN(SolverFactory, recordedSolver, realSolver,
                  MISCOUNT_GROUP_MUTATION);

std::unique_ptr<ScheduleDAGMutation> recordedSolver(int Phase) {
  return std::make_unique<RecordedSolver>(realSolver(Phase));
}

} // namespace miscount::linked

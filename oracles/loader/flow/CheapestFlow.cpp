#include "oracles/loader/flow/CheapestFlow.h"
#include "support/Assert.h"

namespace miscount {

namespace {

/// One way to change the flow by one. Block b is entered at node 2b, and left
/// at 2b + 1.
struct Arc {
  unsigned From, To;
  int64_t Cost;
};

} // namespace

static void addBlock(unsigned Block, MaybeCount Sample, uint64_t Count,
                     uint64_t Slack, bool AreRounded, std::vector<Arc> &Arcs) {
  const Pin &Raising = !Sample        ? RaiseUnknownCostPin
                       : Block == 0   ? RaiseEntryCostPin
                       : *Sample == 0 ? RaiseZeroCostPin
                                      : RaiseCostPin;
  const Pin &Lowering = Block == 0 ? LowerEntryCostPin : LowerCostPin;
  int64_t Up = Raising.numberIn({}), Down = Sample ? Lowering.numberIn({}) : 0;
  // A share that we round to one may be zero to LLVM, which costs more to
  // raise.
  int64_t MostUp = AreRounded && Block != 0 && Sample == 1u
                       ? RaiseZeroCostPin.numberIn({})
                       : Up;
  uint64_t Wanted = Sample.value_or(0);
  Arcs.push_back(
      {2 * Block, 2 * Block + 1, Count + Slack < Wanted ? -Down : MostUp});
  if (Count > Slack)
    Arcs.push_back(
        {2 * Block + 1, 2 * Block, Count > Wanted + Slack ? -Up : Down});
}

/// Bellman-Ford, from all nodes at once.
static std::vector<Arc> negativeCycle(ArrayRef<Arc> Arcs, size_t Nodes) {
  std::vector<int64_t> Distances(Nodes);
  std::vector<const Arc *> Ways(Nodes);
  const Arc *Last = nullptr;
  for (size_t Round = 0; Round < Nodes; ++Round) {
    Last = nullptr;
    for (const Arc &Step : Arcs)
      if (Distances[Step.From] + Step.Cost < Distances[Step.To]) {
        Distances[Step.To] = Distances[Step.From] + Step.Cost;
        Last = Ways[Step.To] = &Step;
      }
    if (!Last)
      return {};
  }
  for (size_t Back = 0; Back < Nodes; ++Back)
    Last = Ways[Last->From];
  std::vector<Arc> Cycle;
  for (const Arc *Step = Last; Cycle.empty() || Step != Last;
       Step = Ways[Step->From])
    Cycle.push_back(*Step);
  return Cycle;
}

std::vector<FlowChange> findCheaperFlow(
    const FlowGraph &Graph, ArrayRef<MaybeCount> Samples,
    const PartialFlow &Inferred, uint64_t Slack, bool AreRounded,
    llvm::function_ref<bool(unsigned From, unsigned To)> IsUnlikely) {
  MISCOUNT_ASSERT(Samples.size() == Graph.size() &&
                      Inferred.Blocks.size() == Graph.size(),
                  "each block has a sample and a count");
  std::vector<bool> Reachable = Graph.reachable();
  std::vector<unsigned> ToExit = Graph.distancesToExit();
  std::vector<Arc> Arcs;
  auto AddEdge = [&](unsigned From, unsigned To, uint64_t Count) {
    Arcs.push_back({2 * From + 1, 2 * To, 0});
    if (Count > Slack)
      Arcs.push_back({2 * To, 2 * From + 1, 0});
  };
  for (unsigned Block = 0; Block < Graph.size(); ++Block) {
    // profi leaves out what is on no path from the entry to an exit.
    if (!Reachable[Block] || ToExit[Block] == FlowGraph::NoExit)
      continue;
    addBlock(Block, Samples[Block], *Inferred.Blocks[Block], Slack, AreRounded,
             Arcs);
    if (ToExit[Block] == 0)
      AddEdge(Block, 0, *Inferred.Blocks[Block]);
    for (auto [To, Count] :
         llvm::zip(Graph.Successors[Block], Inferred.Edges[Block]))
      if (!IsUnlikely(Block, To))
        AddEdge(Block, To, *Count);
      else if (*Count)
        return {};
  }

  std::vector<FlowChange> Changes;
  for (const Arc &Step : negativeCycle(Arcs, 2 * Graph.size()))
    if (Step.Cost == 0 && Step.From / 2 != Step.To / 2)
      Changes.push_back(Step.From % 2
                            ? FlowChange{Step.From / 2, Step.To / 2, true}
                            : FlowChange{Step.To / 2, Step.From / 2, false});
    else if (Step.Cost == 0 &&
             llvm::is_contained(Graph.Successors[Step.From / 2], Step.From / 2))
      Changes.push_back({Step.From / 2, Step.From / 2, Step.From % 2 == 1});
  return Changes;
}

} // namespace miscount

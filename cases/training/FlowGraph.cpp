#include "cases/training/FlowGraph.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/MathExtras.h"

namespace miscount {

FlowGraph FlowGraph::of(const ir::Function &F) {
  FlowGraph Graph;
  for (const ir::Block &B : F.Blocks) {
    llvm::SmallSetVector<unsigned, 8> Distinct(B.Successors.begin(),
                                               B.Successors.end());
    Graph.Successors.emplace_back(Distinct.begin(), Distinct.end());
  }
  return Graph;
}

std::vector<std::vector<unsigned>> FlowGraph::predecessors() const {
  std::vector<std::vector<unsigned>> Predecessors(size());
  for (unsigned From = 0; From < size(); ++From)
    for (unsigned To : Successors[From])
      Predecessors[To].push_back(From);
  return Predecessors;
}

static std::vector<unsigned>
distancesFrom(std::vector<unsigned> Queue,
              const std::vector<std::vector<unsigned>> &Neighbours) {
  std::vector<unsigned> Distances(Neighbours.size(), FlowGraph::NoExit);
  for (unsigned Start : Queue)
    Distances[Start] = 0;
  for (size_t Done = 0; Done < Queue.size(); ++Done)
    for (unsigned Next : Neighbours[Queue[Done]])
      if (Distances[Next] == FlowGraph::NoExit) {
        Distances[Next] = Distances[Queue[Done]] + 1;
        Queue.push_back(Next);
      }
  return Distances;
}

std::vector<bool> FlowGraph::reachable() const {
  std::vector<bool> Reached;
  for (unsigned Distance : distancesFrom({0}, Successors))
    Reached.push_back(Distance != NoExit);
  return Reached;
}

std::vector<unsigned> FlowGraph::distancesToExit() const {
  std::vector<unsigned> Exits;
  for (unsigned Block = 0; Block < size(); ++Block)
    if (Successors[Block].empty())
      Exits.push_back(Block);
  return distancesFrom(std::move(Exits), predecessors());
}

Flow::Flow(const FlowGraph &Graph) : Blocks(Graph.size()) {
  for (const auto &Successors : Graph.Successors)
    Edges.emplace_back(Successors.size());
}

Flow simulateFlow(const FlowGraph &Graph, uint64_t Entries, Random &Rng) {
  Flow Counts(Graph);
  std::vector<unsigned> Distances = Graph.distancesToExit();
  if (Distances[0] == FlowGraph::NoExit)
    return Counts;
  for (unsigned PathsLeft = Rng.between(1, 6); Entries; --PathsLeft) {
    uint64_t Share = PathsLeft == 1 ? Entries : 1 + Rng.below(Entries) / 2;
    Entries -= Share;
    // The path wanders for a while, then takes the shortest way out.
    size_t Wandering = Graph.size() * 2;
    for (unsigned Block = 0;; Wandering -= Wandering > 0) {
      Counts.Blocks[Block] = llvm::SaturatingAdd(Counts.Blocks[Block], Share);
      const std::vector<unsigned> &Successors = Graph.Successors[Block];
      if (Successors.empty())
        break;
      unsigned Limit = Wandering ? FlowGraph::NoExit : Distances[Block];
      size_t Slot = Rng.below(Successors.size());
      while (Distances[Successors[Slot]] >= Limit)
        Slot = (Slot + 1) % Successors.size();
      uint64_t &Edge = Counts.Edges[Block][Slot];
      Edge = llvm::SaturatingAdd(Edge, Share);
      Block = Successors[Slot];
    }
  }
  return Counts;
}

} // namespace miscount

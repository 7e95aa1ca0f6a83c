#include "oracles/amdgpu/RegionGraph.h"
#include "oracles/Digraph.h"
#include "support/Assert.h"

namespace miscount {

RegionGraph::RegionGraph(const ClusterStep &Step)
    : Step(Step), Successors(Step.NodeCount) {
  for (const RegionEdge &Edge : Step.Dependences) {
    MISCOUNT_ASSERT(Edge.From < Step.NodeCount && Edge.To < Step.NodeCount,
                    "a dependence stays within its region");
    Successors[Edge.From].push_back(Edge.To);
  }
}

void RegionGraph::computeReach() {
  Reach.assign(Step.NodeCount, llvm::BitVector(Step.Accesses.size()));
  for (auto [Index, Access] : llvm::enumerate(Step.Accesses))
    Reach[Access.Node].set(Index);
  for (const Component &SCC : componentsBottomUp(Successors))
    for (unsigned Node : SCC.Nodes)
      for (unsigned Next : Successors[Node])
        Reach[Node] |= Reach[Next];
}

bool RegionGraph::areDependent(unsigned A, unsigned B) {
  if (Reach.empty())
    computeReach();
  return Reach[Step.Accesses[A].Node][B] || Reach[Step.Accesses[B].Node][A];
}

bool RegionGraph::mayBeDependent(unsigned A, unsigned B,
                                 ArrayRef<RegionEdge> Merged) const {
  std::vector<llvm::SmallVector<unsigned, 2>> Partners(Step.NodeCount);
  for (const RegionEdge &Link : Merged) {
    Partners[Step.Accesses[Link.From].Node].push_back(
        Step.Accesses[Link.To].Node);
    Partners[Step.Accesses[Link.To].Node].push_back(
        Step.Accesses[Link.From].Node);
  }
  auto Leads = [&](unsigned From, unsigned To) {
    llvm::BitVector Visited(Step.NodeCount);
    std::vector<unsigned> Queue = {From};
    for (size_t Done = 0; Done < Queue.size() && !Visited[To]; ++Done)
      for (ArrayRef<unsigned> Edges :
           {ArrayRef(Successors[Queue[Done]]), ArrayRef(Partners[Queue[Done]])})
        for (unsigned Next : Edges)
          if (!Visited[Next]) {
            Visited.set(Next);
            Queue.push_back(Next);
          }
    return bool(Visited[To]);
  };
  auto [First, Second] =
      std::minmax(Step.Accesses[A].Node, Step.Accesses[B].Node);
  return Leads(First, Second) || Leads(Second, First);
}

} // namespace miscount

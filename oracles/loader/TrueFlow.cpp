#include "oracles/loader/TrueFlow.h"
#include "oracles/loader/flow/FlowStructure.h"
#include "support/Assert.h"

namespace miscount {

std::optional<TrueFlow> TrueFlow::solve(FlowGraph Graph,
                                        std::vector<MaybeCount> Blocks,
                                        const Samples &FunctionSamples,
                                        bool Profi) {
  PartialFlow Counts(Graph);
  MISCOUNT_ASSERT(Blocks.size() == Graph.size(), "each block has a count");
  Counts.Blocks = std::move(Blocks);
  // Without profi, a block that has no record takes the count of its class.
  if (!Profi && llvm::is_contained(Counts.Blocks, std::nullopt) &&
      Graph.size() <= FlowStructure::CheapSize)
    if (FlowStructure Shape(Graph); Shape.AlwaysEnds)
      for (auto [Count, OfClass] :
           llvm::zip(Counts.Blocks, Shape.byClass(Counts.Blocks)))
        Count = Count ? Count : OfClass;
  std::vector<bool> IsSampled;
  for (MaybeCount Count : Counts.Blocks)
    IsSampled.push_back(Count.has_value());
  // Only blocks with records pin edges down; the others must then agree.
  if (solveFlow(Graph, Counts, false) || !Counts.knowsEveryEdge() ||
      solveFlow(Graph, Counts, true) || !Counts.Blocks[0].value_or(0))
    return std::nullopt;

  // A sum that saturated is no longer the run's.
  uint64_t Largest = **llvm::max_element(Counts.Blocks);
  if (Largest == UINT64_MAX)
    return std::nullopt;
  // Counts on a cycle that no flow from the entry reaches fit no run.
  FlowGraph Taken = Graph;
  for (unsigned Block = 0; Block < Graph.size(); ++Block) {
    Taken.Successors[Block].clear();
    for (auto [To, Count] :
         llvm::zip(Graph.Successors[Block], Counts.Edges[Block]))
      if (*Count)
        Taken.Successors[Block].push_back(To);
  }
  for (auto [IsReached, Count] : llvm::zip(Taken.reachable(), Counts.Blocks))
    if (*Count && !IsReached)
      return std::nullopt;

  uint64_t Slack =
      FunctionSamples.Checksum ? (Largest >> 24) * Graph.size() : 0;
  uint64_t Entries = *Counts.Blocks[0];
  if (!Profi && FunctionSamples.Head != Entries - 1) {
    if (FunctionSamples.Head != Entries)
      return std::nullopt;
    Slack += 2;
  }
  return TrueFlow{std::move(Graph), std::move(Counts), Slack,
                  std::move(IsSampled)};
}

uint64_t TrueFlow::edge(unsigned From, unsigned To) const {
  const std::vector<unsigned> &Successors = Graph.Successors[From];
  auto Edge = llvm::find(Successors, To);
  MISCOUNT_ASSERT(Edge != Successors.end(), "the graph has this edge");
  return *Counts.Edges[From][Edge - Successors.begin()];
}

} // namespace miscount

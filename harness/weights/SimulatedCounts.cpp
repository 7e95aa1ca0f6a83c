#include "harness/weights/SimulatedCounts.h"
#include "cases/training/FlowGraph.h"

namespace miscount {

/// The graph of \p F without the ways that no run can take.
static FlowGraph openGraphOf(const ir::Function &F,
                             ArrayRef<ir::WeightSite> Sites) {
  FlowGraph Graph = FlowGraph::of(F);
  for (const ir::WeightSite &Site : Sites)
    if (Site.Kind == ir::WeightSite::Branch &&
        (Site.Condition == "true" || Site.Condition == "false"))
      Graph.Successors[Site.Block] = {
          F.Blocks[Site.Block].Successors[Site.Condition == "false"]};
  // No path is led into a cycle without an exit.
  for (auto [Block, B] : llvm::enumerate(F.Blocks))
    if (B.Instructions[0].Opcode == "unreachable")
      Graph.Successors[Block] = {unsigned(Block)};
  return Graph;
}

std::vector<uint64_t> SimulatedCounts::add(const ir::Function &F,
                                           ArrayRef<ir::WeightSite> Sites,
                                           uint64_t Entries, Random &Rng) {
  FlowGraph Graph = openGraphOf(F, Sites);
  Flow Sum(Graph);
  if (Graph.distancesToExit()[0] == FlowGraph::NoExit)
    return Sum.Blocks;
  for (unsigned Left = 6; Left; --Left) {
    uint64_t Part = Entries / Left;
    Entries -= Part;
    Flow More = simulateFlow(Graph, Part, Rng);
    for (size_t Block = 0; Block < Graph.size(); ++Block) {
      Sum.Blocks[Block] += More.Blocks[Block];
      for (auto [Edge, Added] : llvm::zip(Sum.Edges[Block], More.Edges[Block]))
        Edge += Added;
    }
  }

  auto Add = [&](RunCounter::KindType Kind, uint32_t Block, uint32_t Index,
                 uint64_t Count) {
    Counters.push_back({Kind, F.Name, Block, Index});
    Counts.push_back(Count);
  };
  for (auto [Block, Count] : llvm::enumerate(Sum.Blocks))
    Add(RunCounter::Entered, Block, 0, Count);
  for (const ir::WeightSite &Site : Sites) {
    if (Site.Kind == ir::WeightSite::Select)
      Add(RunCounter::SelectTrue, Site.Block, Site.Index,
          Sum.Blocks[Site.Block] * Rng.between(1, 19) / 20);
    if (!Site.isTerminator())
      continue;
    // By block: its count, and the ways that have yet to share it.
    std::map<unsigned, std::pair<uint64_t, unsigned>> Left;
    for (auto [To, Count] :
         llvm::zip(Graph.Successors[Site.Block], Sum.Edges[Site.Block]))
      Left[To].first = Count;
    ArrayRef<unsigned> Ways = F.Blocks[Site.Block].Successors;
    for (unsigned To : Ways)
      ++Left[To].second;
    for (auto [Way, To] : llvm::enumerate(Ways)) {
      auto &[Count, Sharers] = Left[To];
      uint64_t Part = --Sharers ? Rng.below(Count / Sharers + 1) : Count;
      Count -= Part;
      Add(RunCounter::Way, Site.Block, Way, Part);
    }
  }
  return Sum.Blocks;
}

} // namespace miscount

#include "oracles/loader/flow/FlowStructure.h"
#include "llvm/ADT/BitVector.h"

using llvm::BitVector;

namespace miscount {

/// For each block, the blocks on every path to it from \p IsStart's blocks.
/// One that no path reaches gets all blocks.
static std::vector<BitVector>
dominators(const std::vector<std::vector<unsigned>> &Sources,
           llvm::function_ref<bool(unsigned)> IsStart) {
  std::vector<BitVector> Sets(Sources.size(), BitVector(Sources.size(), true));
  for (bool Changed = true; std::exchange(Changed, false);)
    for (unsigned Block = 0; Block < Sources.size(); ++Block) {
      BitVector Common(Sources.size(), !IsStart(Block));
      for (unsigned Source : Sources[Block])
        Common &= Sets[Source];
      Common.set(Block);
      Changed |= Common != Sets[Block];
      Sets[Block] = std::move(Common);
    }
  return Sets;
}

bool isReducible(const FlowGraph &Graph) {
  auto Predecessors = Graph.predecessors();
  auto Above = dominators(Predecessors, [](unsigned B) { return B == 0; });
  // Without the edges back to a dominator, the blocks must sort topologically.
  std::vector<size_t> EdgesLeft;
  for (unsigned Block = 0; Block < Graph.size(); ++Block)
    EdgesLeft.push_back(llvm::count_if(Predecessors[Block], [&](unsigned From) {
      return !Above[From][Block];
    }));
  for (std::vector<unsigned> Ready = {0}; !Ready.empty();) {
    unsigned From = Ready.back();
    Ready.pop_back();
    for (unsigned To : Graph.Successors[From])
      if (!Above[From][To] && --EdgesLeft[To] == 0)
        Ready.push_back(To);
  }
  return llvm::all_of(EdgesLeft, [](size_t Left) { return Left == 0; });
}

FlowStructure::FlowStructure(const FlowGraph &Graph)
    : Headers(Graph.size(), NoLoop) {
  auto Predecessors = Graph.predecessors();
  std::vector<bool> Reachable = Graph.reachable();
  std::vector<unsigned> ToExit = Graph.distancesToExit();
  auto Above = dominators(Predecessors, [](unsigned B) { return B == 0; });
  auto Below =
      dominators(Graph.Successors, [&](unsigned B) { return ToExit[B] == 0; });

  for (unsigned Header = 0; Header < Graph.size(); ++Header) {
    BitVector Seen(Graph.size());
    for (std::vector<unsigned> Work = Predecessors[Header]; !Work.empty();) {
      unsigned Block = Work.back();
      Work.pop_back();
      if (!Reachable[Block] || !Above[Block][Header] || Seen[Block])
        continue;
      Seen.set(Block);
      if (Headers[Block] == NoLoop || Above[Header][Headers[Block]])
        Headers[Block] = Header;
      if (Block != Header)
        llvm::append_range(Work, Predecessors[Block]);
    }
  }

  for (unsigned Block = 0; Block < Graph.size(); ++Block) {
    unsigned &Leader = Leaders.emplace_back(Block);
    if (!Reachable[Block])
      continue;
    AlwaysEnds &= ToExit[Block] != FlowGraph::NoExit;
    for (unsigned Earlier : Above[Block].set_bits())
      if (Below[Earlier][Block] && Headers[Earlier] == Headers[Block] &&
          Above[Leader][Earlier])
        Leader = Earlier;
  }
}

std::vector<MaybeCount>
FlowStructure::byClass(ArrayRef<MaybeCount> Counts) const {
  std::vector<MaybeCount> Largest(Counts.size()), Result;
  for (auto [Leader, Count] : llvm::zip(Leaders, Counts))
    Largest[Leader] = std::max(Largest[Leader], Count);
  for (unsigned Leader : Leaders)
    Result.push_back(Largest[Leader]);
  return Result;
}

StringRef distortingHeuristic(const FlowGraph &Graph,
                              const PartialFlow &Exact) {
  FlowStructure Shape(Graph);
  for (auto [Count, Leader, Header] :
       llvm::zip(Exact.Blocks, Shape.Leaders, Shape.Headers)) {
    if (Count != Exact.Blocks[Leader])
      return "equivalence-class";
    if (Header != FlowStructure::NoLoop && Count > Exact.Blocks[Header])
      return "loop-header";
  }
  for (unsigned Block = 0; Block < Graph.size(); ++Block)
    if (llvm::is_contained(Graph.Successors[Block], Block))
      return "self-loop";
  return "";
}

} // namespace miscount

#include "oracles/support/FlowSolver.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/Support/MathExtras.h"

using llvm::BitVector;

namespace miscount {

PartialFlow::PartialFlow(const FlowGraph &Graph) : Blocks(Graph.size()) {
  for (const auto &Successors : Graph.Successors)
    Edges.emplace_back(Successors.size());
}

bool PartialFlow::knowsEveryEdge() const {
  return llvm::none_of(Edges, [](const std::vector<MaybeCount> &Out) {
    return llvm::is_contained(Out, std::nullopt);
  });
}

std::optional<Imbalance> solveFlow(const FlowGraph &Graph, PartialFlow &Known,
                                   bool InferBlocks) {
  // Equation 2b is over block b's outgoing edges, and 2b + 1 its incoming ones.
  struct Term {
    MaybeCount *Edge;
    unsigned OtherEquation;
  };
  std::vector<std::vector<Term>> Equations(2 * Graph.size());
  for (unsigned From = 0; From < Graph.size(); ++From)
    for (auto [To, Edge] :
         llvm::zip(Graph.Successors[From], Known.Edges[From])) {
      Equations[2 * From].push_back({&Edge, 2 * To + 1});
      Equations[2 * To + 1].push_back({&Edge, 2 * From});
    }

  std::vector<unsigned> Work;
  for (unsigned Index = Equations.size(); Index--;)
    Work.push_back(Index);
  while (!Work.empty()) {
    unsigned Index = Work.back();
    Work.pop_back();
    bool Incoming = Index % 2;
    // Flow enters at the entry and leaves at the exits.
    if (Incoming ? Index == 1 : Equations[Index].empty())
      continue;
    uint64_t Sum = 0;
    llvm::SmallVector<Term, 4> Unknown;
    for (const Term &T : Equations[Index]) {
      Sum = llvm::SaturatingAdd(Sum, T.Edge->value_or(0));
      if (!*T.Edge)
        Unknown.push_back(T);
    }
    MaybeCount &Count = Known.Blocks[Index / 2];
    if (!Count && Unknown.empty() && InferBlocks) {
      Count = Sum;
      Work.push_back(Index ^ 1);
    }
    if (!Count)
      continue;
    if (Sum > *Count || (Unknown.empty() && Sum != *Count))
      return Imbalance{Index / 2, Incoming, *Count, Sum};
    if (Unknown.size() > 1 && *Count != 0)
      continue;
    for (const Term &T : Unknown) {
      *T.Edge = *Count - Sum;
      Work.push_back(T.OtherEquation);
    }
  }
  return std::nullopt;
}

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

StringRef distortingHeuristic(const FlowGraph &Graph,
                              const PartialFlow &Exact) {
  auto Predecessors = Graph.predecessors();
  std::vector<bool> Reachable = Graph.reachable();
  std::vector<unsigned> ToExit = Graph.distancesToExit();
  auto Above = dominators(Predecessors, [](unsigned B) { return B == 0; });
  auto Below =
      dominators(Graph.Successors, [&](unsigned B) { return ToExit[B] == 0; });

  // The header of each block's innermost natural loop.
  constexpr unsigned NoLoop = ~0u;
  std::vector<unsigned> Headers(Graph.size(), NoLoop);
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
    if (!Reachable[Block])
      continue;
    for (unsigned Earlier : Above[Block].set_bits())
      if (Below[Earlier][Block] && Headers[Earlier] == Headers[Block] &&
          Exact.Blocks[Earlier] != Exact.Blocks[Block])
        return "equivalence-class";
    if (Headers[Block] != NoLoop &&
        Exact.Blocks[Block] > Exact.Blocks[Headers[Block]])
      return "loop-header";
  }
  for (unsigned Block = 0; Block < Graph.size(); ++Block)
    if (llvm::is_contained(Graph.Successors[Block], Block))
      return "self-loop";
  return "";
}

} // namespace miscount

#include "oracles/loader/flow/FlowSolver.h"
#include "support/Assert.h"
#include "llvm/Support/MathExtras.h"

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
  MISCOUNT_ASSERT(Known.Blocks.size() == Graph.size(),
                  "the flow is of this graph");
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

} // namespace miscount

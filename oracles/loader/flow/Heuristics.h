// Which of a function's true counts LLVM's heuristics may change.
#pragma once

#include "oracles/loader/TrueFlow.h"

namespace miscount {

/// A heuristic, and how far it may move a count.
struct Influence {
  /// The name of its notice. Empty if LLVM must get the count right.
  StringRef Notice;
  uint64_t Most = 0;
};

class HeuristicReach {
public:
  /// \p F is null for machine code, where profi takes no edge for unlikely.
  HeuristicReach(const TrueFlow &Truth, bool Profi, const ir::Function *F);

  Influence onBlock(unsigned Block) const { return Reached[3 * Block]; }
  Influence onEdgesFrom(unsigned Block) const { return Reached[3 * Block + 2]; }

  /// The most that propagation can give the edge from \p Block to itself. It
  /// gives it all that the edges which it knows by then leave.
  MaybeCount mostOnSelfEdge(unsigned Block) const;

private:
  void followPropagation();
  void boundInference(const ir::Function *F);
  bool isKnownEarly(unsigned From, unsigned To) const;

  const TrueFlow &Truth;
  /// For each block: its count, its incoming edges and its outgoing edges.
  std::vector<Influence> Reached;
};

} // namespace miscount

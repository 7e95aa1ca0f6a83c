// Dominators and loops, worked out without LLVM's analyses.
#pragma once

#include "oracles/loader/flow/FlowSolver.h"

namespace miscount {

struct FlowStructure {
  explicit FlowStructure(const FlowGraph &Graph);

  /// The work is quadratic, so checks that any case can ask for stop here.
  static constexpr size_t CheapSize = 300;
  static constexpr unsigned NoLoop = ~0u;

  /// The header of each block's innermost natural loop.
  std::vector<unsigned> Headers;
  /// The first block of each one's equivalence class: of the dominators in its
  /// loop that it post-dominates, the topmost.
  std::vector<unsigned> Leaders;
  /// LLVM picks post-dominators of its own in a loop that never ends.
  bool AlwaysEnds = true;

  /// For each block, the largest count in its class.
  std::vector<MaybeCount> byClass(ArrayRef<MaybeCount> Counts) const;
};

/// Whether every cycle is entered through one block.
bool isReducible(const FlowGraph &Graph);

/// Which documented heuristic of propagation without profi would change these
/// complete and exact counts. Empty if none would.
StringRef distortingHeuristic(const FlowGraph &Graph, const PartialFlow &Exact);

} // namespace miscount

// The loops and equivalence classes of a control-flow graph.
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
  /// The first block of each block's equivalence class: its topmost dominator
  /// that is in the same loop and that it post-dominates.
  std::vector<unsigned> Leaders;
  /// False if a loop never ends. LLVM then picks arbitrary post-dominators, so
  /// its classes may differ from ours.
  bool AlwaysEnds = true;

  /// For each block, the largest count in its class.
  std::vector<MaybeCount> byClass(ArrayRef<MaybeCount> Counts) const;
};

/// Whether every cycle is entered through one block.
bool isReducible(const FlowGraph &Graph);

} // namespace miscount

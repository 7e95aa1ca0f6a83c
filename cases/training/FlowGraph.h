#pragma once

#include "formats/ir/IRText.h"
#include "support/Random.h"

namespace miscount {

/// A control-flow graph, of IR or of machine code. Block 0 is the entry.
struct FlowGraph {
  /// Each block's successors, without repeats.
  std::vector<std::vector<unsigned>> Successors;

  static FlowGraph of(const ir::Function &F);
  size_t size() const { return Successors.size(); }
  std::vector<std::vector<unsigned>> predecessors() const;
  /// Which blocks can be reached from the entry.
  std::vector<bool> reachable() const;
  /// The fewest edges from each block to one without successors.
  std::vector<unsigned> distancesToExit() const;

  static constexpr unsigned NoExit = ~0u;
};

/// How often each block and edge ran. Edges are ordered as Successors are.
struct Flow {
  std::vector<uint64_t> Blocks;
  std::vector<std::vector<uint64_t>> Edges;

  explicit Flow(const FlowGraph &Graph);
};

/// Runs \p Entries times through \p Graph along a few random paths, each to an
/// exit. A function that never returns is never run. Counts saturate.
Flow simulateFlow(const FlowGraph &Graph, uint64_t Entries, Random &Rng);

} // namespace miscount

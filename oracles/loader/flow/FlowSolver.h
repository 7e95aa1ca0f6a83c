#pragma once

#include "cases/training/FlowGraph.h"

namespace miscount {

using MaybeCount = std::optional<uint64_t>;

/// What is known of a function's counts. Edges are ordered as in the graph.
struct PartialFlow {
  std::vector<MaybeCount> Blocks;
  std::vector<std::vector<MaybeCount>> Edges;

  explicit PartialFlow(const FlowGraph &Graph);
  bool knowsEveryEdge() const;
};

/// A block whose edges on one side cannot add up to its count.
struct Imbalance {
  unsigned Block = 0;
  bool Incoming = false;
  uint64_t Count = 0, EdgeSum = 0;
};

/// Fills in each edge that conservation of flow determines. With
/// \p InferBlocks, blocks get counts from their edges too.
std::optional<Imbalance> solveFlow(const FlowGraph &Graph, PartialFlow &Known,
                                   bool InferBlocks);

} // namespace miscount

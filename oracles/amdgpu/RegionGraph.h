#pragma once

#include "harness/Observation.h"
#include "llvm/ADT/BitVector.h"
#include <vector>

namespace miscount {

/// The dependences of a region before it was clustered.
class RegionGraph {
public:
  explicit RegionGraph(const ClusterStep &Step);

  /// Both take positions in ClusterStep::Accesses.
  bool areDependent(unsigned A, unsigned B);
  /// The same, if the two ends of each of \p Merged were one node. That covers
  /// every edge that LLVM adds to keep a cluster together.
  bool mayBeDependent(unsigned A, unsigned B,
                      ArrayRef<RegionEdge> Merged) const;

private:
  void computeReach();

  const ClusterStep &Step;
  std::vector<std::vector<unsigned>> Successors;
  /// For each node, the accesses that it leads to.
  std::vector<llvm::BitVector> Reach;
};

} // namespace miscount

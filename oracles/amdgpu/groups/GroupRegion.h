// A scheduling region with its sched_group_barriers, and the kind of each
// instruction by LLVM's documentation.
#pragma once

#include "harness/traces/ScheduleTrace.h"
#include "llvm/ADT/BitVector.h"
#include <map>

namespace miscount::groups {

struct Group {
  /// The barrier's position in GroupStep::Nodes.
  unsigned Node = 0;
  unsigned Mask = 0, Size = 0;

  /// Such as "2 VALU".
  std::string text() const;
};

/// The groups of one sync id, in their order.
using Pipeline = std::vector<Group>;

/// For each node, those that must come after it.
using Reach = std::vector<llvm::BitVector>;
Reach reachThrough(size_t NodeCount, ArrayRef<ArrayRef<RegionEdge>> Edges);

struct GroupRegion {
  explicit GroupRegion(const GroupStep &Step);

  /// Whether the documentation puts the node in such a group, and whether it
  /// leaves that open.
  bool belongs(unsigned Node, const Group &To) const;
  bool mayBelong(unsigned Node, const Group &To) const;
  StringRef textOf(unsigned Node) const { return Step.Nodes[Node].Text; }

  const GroupStep &Step;
  std::map<int64_t, Pipeline> Pipelines;
  /// An iglp_opt makes groups of its own.
  bool HasStrategy = false;

private:
  struct Kinds {
    unsigned Certain = 0, Possible = 0;
  };
  static Kinds kindsOf(const GroupNode::Part &Part);

  std::vector<llvm::SmallVector<Kinds, 1>> KindsOfParts;
};

} // namespace miscount::groups

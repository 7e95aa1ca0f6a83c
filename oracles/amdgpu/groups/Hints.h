// Whether a sequence of groups was met and, if not, whether it could have been.
#pragma once

#include "harness/Session.h"
#include "oracles/amdgpu/groups/GroupRegion.h"

namespace miscount::groups {

struct HintOutcome {
  enum KindType : uint8_t { Met, Unmet, Infeasible, Undecided };

  KindType Kind = Met;
  /// Positions in the pipeline of the groups that the schedule lacks.
  std::vector<unsigned> Missing;
  /// A schedule that meets all groups, or what forbids one.
  std::string Proof;
};

/// \p Order has the region's nodes as they were scheduled in the end.
HintOutcome judgeHints(const GroupRegion &Region, const Pipeline &Groups,
                       ArrayRef<unsigned> Order);

/// Visits each region of \p F that has groups once, with its final order.
void forEachFinalRegion(
    const ScheduledFunction &F,
    llvm::function_ref<void(const GroupRegion &, ArrayRef<unsigned>)> Visit);

/// The functions as llc prints them around the first scheduler. Their steps
/// have no added edges, and any dependence that cannot be ruled out.
std::vector<ScheduledFunction> readPrintedGroups(StringRef Before,
                                                 StringRef After);

} // namespace miscount::groups

// profi promises the flow that changes the samples at the least cost. Checking
// that takes no solver: a flow is cheapest if no cycle of changes saves cost.
#pragma once

#include "oracles/Pin.h"
#include "oracles/loader/flow/FlowSolver.h"

namespace miscount {

/// profi's costs of moving a block's count away from its sample by one.
constexpr Pin RaiseCostPin{"sample-profile-profi-cost-block-inc", "10"};
constexpr Pin LowerCostPin{"sample-profile-profi-cost-block-dec", "20"};
constexpr Pin RaiseEntryCostPin{"sample-profile-profi-cost-block-entry-inc",
                                "40"};
constexpr Pin LowerEntryCostPin{"sample-profile-profi-cost-block-entry-dec",
                                "10"};
constexpr Pin RaiseZeroCostPin{"sample-profile-profi-cost-block-zero-inc",
                               "11"};
constexpr Pin RaiseUnknownCostPin{"sample-profile-profi-cost-block-unknown-inc",
                                  "0"};
constexpr Pin ProfiCostPins[] = {RaiseCostPin,      LowerCostPin,
                                 RaiseEntryCostPin, LowerEntryCostPin,
                                 RaiseZeroCostPin,  RaiseUnknownCostPin};

/// An edge that more flow, or less, should take.
struct FlowChange {
  unsigned From = 0, To = 0;
  bool IsRaised = false;
};

/// The edges of a change that brings \p Inferred nearer to \p Samples, under
/// profi's default costs. The way from an exit back to the entry counts as an
/// edge. Empty if there is none by more than \p Slack. The samples \p
/// AreRounded if some are shares of a probe's count.
std::vector<FlowChange> findCheaperFlow(
    const FlowGraph &Graph, ArrayRef<MaybeCount> Samples,
    const PartialFlow &Inferred, uint64_t Slack, bool AreRounded,
    llvm::function_ref<bool(unsigned From, unsigned To)> IsUnlikely);

} // namespace miscount

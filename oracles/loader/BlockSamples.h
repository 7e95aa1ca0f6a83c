#pragma once

#include "oracles/loader/LoadedProfile.h"
#include "oracles/loader/flow/FlowSolver.h"

namespace miscount {

/// What a profile says of each block of a loaded function.
struct BlockSamples {
  std::vector<MaybeCount> Counts;
  /// Whether a count is a share of a probe's, and so was rounded.
  bool HasSharedProbes = false;

  /// Absent if \p F's samples or any block's count is unclear.
  static std::optional<BlockSamples> of(const LoadedProfile &Attribution,
                                        const ir::Function &F);
};

} // namespace miscount

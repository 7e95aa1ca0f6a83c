// Flow through a weighted graph, as part of a linear program. The oracles on IR
// and those on machine code both build on this.
#pragma once

#include "oracles/Digraph.h"
#include "oracles/weights/LinearProgram.h"

namespace miscount {

/// How often each block and each edge of one graph runs. Flow is conserved, and
/// any amount of it may enter the first block.
struct FlowEquations {
  FlowEquations(LinearProgram &Program, const SuccessorLists &Successors);

  std::vector<LinearSum> Blocks;
  /// For each block, in the order of its successors.
  std::vector<std::vector<LinearSum>> Ways;
};

/// Demands that \p Part is a share of \p Whole that lies in \p Shares.
void requireShare(LinearProgram &Program, const LinearSum &Part,
                  const LinearSum &Whole, Range Shares);

/// By how much \p After misses \p Before, beyond a part of that and a constant.
LinearSum addExcess(LinearProgram &Program, const LinearSum &Before,
                    const LinearSum &After, double Relative, double Absolute);

} // namespace miscount

// Whether two weighted graphs make each call equally often.
#pragma once

#include "harness/traces/FlowTrace.h"
#include "oracles/Digraph.h"
#include "oracles/weights/StepFinding.h"
#include <cmath>

namespace miscount {

using FlowBlocks = ArrayRef<FlowBlock>;

SuccessorLists successorsOf(FlowBlocks Blocks);

/// The part of a block's runs that goes each way; empty if nothing says.
std::vector<double> sharesOf(const FlowBlock &Block);

inline bool isDecision(const FlowBlock &Block) {
  return Block.Successors.size() > 1 ||
         Block.Ending == FlowBlock::ConditionalTailCall;
}

inline uint64_t perMille(double Count) { return std::llround(1000 * Count); }

/// Whether it has several ways, and LLVM would take them for equally likely.
bool isEvenSplit(const FlowBlock &Block);

/// Such as "%a 63.0%, %b 37.0%".
std::string sharesText(FlowBlocks Blocks, const FlowBlock &Block);

struct FlowComparison {
  /// Only the calls of \p Marks count. The weights of \p Changed, which are
  /// positions in \p After, are the ones that may be to blame.
  FlowComparison(FlowBlocks Before, FlowBlocks After,
                 ArrayRef<std::string> Marks, ArrayRef<unsigned> Changed);

  /// Why there is no verdict; mostly empty.
  StringRef WhyUndecided;
  /// The mark that is missed by most; empty if all are kept.
  std::string Mark;
  /// How often that one runs for each entry.
  double Right = 0, Wrong = 0;
  /// A block whose weights alone could mend it, or else all that could
  /// together.
  std::vector<unsigned> Suspects;
};

} // namespace miscount

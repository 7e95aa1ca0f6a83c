// The parts of the flow oracle. None needs a true count.
#pragma once

#include "oracles/loader/Annotations.h"
#include "oracles/loader/BlockSamples.h"

namespace miscount {

/// One function as a run of the IR loader left it.
struct LoadedFunction {
  Subject &Subj;
  const Run &Loaded;
  const LoadedProfile &Given;
  const ir::Function &F;
  FlowGraph Graph = FlowGraph::of(F);
  std::vector<Annotation> Annotations = annotationsOf(Given.Loaded, F);
  std::optional<BlockSamples> Sampled = BlockSamples::of(Given, F);

  const FlagList &flags() const { return Loaded.Asked.Flags; }
  unsigned blockOf(const Annotation &A) const {
    return A.Block - F.Blocks.data();
  }
  /// Whether \p A is a branch whose weights, or lack of them, come from counts.
  bool isCountedBranch(const Annotation &A) const {
    return A.Kind == Annotation::Branch && !Given.hadWeights(*A.Instruction) &&
           !endsInPromotion(F, *A.Block);
  }
  /// Where no one value is the right one, a test rules out what LLVM gave.
  Witness ruleOut(const Annotation &A) const {
    std::vector<std::string> Checks = A.checks();
    Checks.back().replace(0, strlen("CHECK"), "CHECK-NOT");
    return {Loaded.Asked, Checks};
  }
};

/// Without profi.
void checkPropagation(const LoadedFunction &L, Verdict &Result);
/// With profi.
void checkInference(const LoadedFunction &L, Verdict &Result);
void checkIndirectCalls(const LoadedFunction &L, Verdict &Result);

} // namespace miscount

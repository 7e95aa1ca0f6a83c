// The parts of the flow oracle. None needs a true count.
#pragma once

#include "oracles/loader/Annotations.h"
#include "oracles/loader/BlockSamples.h"
#include "support/Assert.h"

namespace miscount {

bool hasInlinedCode(const ir::Module &M, const ir::Function &F);

/// One function as a run of the IR loader left it.
struct LoadedFunction {
  Subject &Subj;
  const Run &Loaded;
  const LoadedProfile &Attribution;
  const ir::Function &F;
  FlowGraph Graph = FlowGraph::of(F);
  std::vector<Annotation> Annotations = annotationsOf(Attribution.Loaded, F);
  std::optional<BlockSamples> Sampled = BlockSamples::of(Attribution, F);
  /// Inlined code may bring the weights of a callee that was loaded first.
  bool MayHaveForeignWeights =
      !Attribution.samplesOf(F) && hasInlinedCode(Attribution.Loaded, F);

  const FlagList &flags() const { return Loaded.Asked.Flags; }
  unsigned blockOf(const Annotation &A) const {
    MISCOUNT_ASSERT(A.Function == &F && A.Block,
                    "the annotation is on a block of this function");
    return A.Block - F.Blocks.data();
  }
  /// Whether \p A is a branch whose weights, or lack of them, come from counts.
  bool isCountedBranch(const Annotation &A) const {
    return A.Kind == Annotation::Branch &&
           !Attribution.hadWeights(*A.Instruction) &&
           !endsInPromotion(F, *A.Block) &&
           (!MayHaveForeignWeights ||
            Attribution.Loaded.location(A.Instruction->Dbg).size() == 1);
  }
  /// A test that \p Operands follow the name in the metadata of \p A.
  Witness require(const Annotation &A, StringRef Operands) const;
  /// A test that each weight of the branch \p A matches its pattern.
  Witness requireWeights(const Annotation &A,
                         ArrayRef<std::string> Patterns) const;
  /// A test that they add up to \p Sum, or without one to the entry count.
  Witness requireSum(const Annotation &A, std::optional<uint64_t> Sum) const;
  /// A test that rejects LLVM's values, where nothing else is sure of them.
  Witness ruleOut(const Annotation &A) const {
    std::vector<std::string> Checks = A.checks();
    Checks.back().replace(0, strlen("CHECK"), "CHECK-NOT");
    return {Loaded.Asked, Checks};
  }
};

/// Without profi.
void checkPropagation(const LoadedFunction &Annotated, Verdict &Result);
/// With profi.
void checkInference(const LoadedFunction &Annotated, Verdict &Result);
void checkIndirectCalls(const LoadedFunction &Annotated, Verdict &Result);
/// \p Call is an indirect one of which no target was promoted.
void checkUnpromotedCall(const LoadedFunction &Annotated,
                         const Annotation &Call, Verdict &Result);

} // namespace miscount

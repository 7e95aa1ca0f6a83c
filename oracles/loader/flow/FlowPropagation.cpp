// Without profi, a block keeps the largest sample of its equivalence class,
// however the samples contradict each other, and no edge into it is hotter.
#include "oracles/loader/flow/FlowChecks.h"
#include "oracles/loader/flow/FlowStructure.h"

namespace miscount {

/// The counts that propagation may not change.
static std::vector<MaybeCount> fixedCounts(const LoadedFunction &L) {
  FlowStructure Shape(L.Graph);
  std::vector<MaybeCount> Counts = Shape.byClass(L.Sampled->Counts);
  // The entry gets the head samples, and a header those of its hottest block.
  for (auto [Count, Leader] : llvm::zip(Counts, Shape.Leaders))
    if (!Shape.AlwaysEnds || Leader == 0 || Shape.Headers[Leader] == Leader ||
        Count >= 1u << 24)
      Count.reset();
  return Counts;
}

void checkPropagation(const LoadedFunction &L, Verdict &Result) {
  if (!L.Sampled || L.Sampled->HasSharedProbes ||
      L.Graph.size() > FlowStructure::CheapSize)
    return;
  std::vector<MaybeCount> Counts = fixedCounts(L);
  auto Predecessors = L.Graph.predecessors();
  // LLVM stops after a fixed number of rounds, which a large function may use
  // up.
  bool Settles = L.Graph.size() < 30 &&
                 !L.flags().value("sample-profile-max-propagate-iterations");

  for (const Annotation &A : llvm::drop_begin(L.Annotations)) {
    unsigned Block = L.blockOf(A);
    if (A.Kind == Annotation::Call && Counts[Block] > 0u &&
        L.Given.Loaded.function(A.Instruction->Callee)) {
      ++Result.Checked;
      Annotation Right = A;
      Right.Values = {*Counts[Block]};
      if (Right.Values != A.Values)
        return Result.report(
            {Finding::Bug,
             "samples-ignored",
             "call",
             explain(A.where(),
                     Right.valueText() + ", the largest sample of its class",
                     A.valueText()),
             {L.Loaded.Asked, Right.checks()}});
    }
    if (!L.isCountedBranch(A) || L.Graph.Successors[Block].size() < 2)
      continue;
    for (auto [To, Weight] : llvm::zip(A.Block->Successors, A.Values)) {
      if (!Counts[To])
        continue;
      ++Result.Checked;
      bool IsOnlyWay = Settles && Predecessors[To].size() == 1;
      if (IsOnlyWay ? Weight != *Counts[To] + 1 : Weight > *Counts[To] + 1)
        return Result.report(
            {Finding::Bug, "samples-ignored", "edge",
             explain(cat(A.where(), ", to %", L.F.Blocks[To].Label),
                     cat(IsOnlyWay ? "" : "at most ", *Counts[To] + 1,
                         ", by the samples there"),
                     cat(Weight)),
             L.ruleOut(A)});
    }
  }
}

} // namespace miscount

// Without profi, a block keeps the largest sample of its equivalence class,
// however the samples contradict each other, and no edge into it is hotter.
#include "oracles/CheckValues.h"
#include "oracles/FindingDetails.h"
#include "oracles/Rule.h"
#include "oracles/loader/LoaderPins.h"
#include "oracles/loader/flow/FlowChecks.h"
#include "oracles/loader/flow/FlowStructure.h"

namespace miscount {

/// The counts that propagation may not change.
static std::vector<MaybeCount> fixedCounts(const LoadedFunction &Annotated) {
  FlowStructure Shape(Annotated.Graph);
  std::vector<MaybeCount> Counts = Shape.byClass(Annotated.Sampled->Counts);
  // The entry gets the head samples, and a header those of its hottest block.
  for (auto [Count, Leader] : llvm::zip(Counts, Shape.Leaders))
    if (!Shape.AlwaysEnds || Leader == 0 || Shape.Headers[Leader] == Leader ||
        Count >= 1u << 24)
      Count.reset();
  return Counts;
}

static const Rule SamplesIgnoredRule(
    "flow", "samples-ignored", Rule::Mirror,
    "Without profi, a call has the largest sample of its block's equivalence "
    "class, and no edge is hotter than the block that it enters.",
    "SampleProfileLoaderBaseImpl::propagateWeights",
    loaderPinsAnd({IterationsPin}));

static const Rule
    BeyondSamplesRule("flow", "beyond-samples", Rule::Invariant,
                      "However the samples contradict each other, no weight is "
                      "thousands of times the largest of them.");

/// A difference that falls below zero comes out as such a weight.
static void checkMagnitude(const LoadedFunction &Annotated, Verdict &Result) {
  static constexpr uint64_t SmallCount = 1u << 19, HugeWeight = 1u << 31;
  auto IsLarge = [](MaybeCount Count) { return Count >= SmallCount; };
  if (llvm::any_of(Annotated.Sampled->Counts, IsLarge) ||
      llvm::any_of(Annotated.Annotations[0].Values, IsLarge))
    return;
  for (const Annotation &A : Annotated.Annotations) {
    if (!Annotated.isCountedBranch(A) || A.Values.empty())
      continue;
    Result.check({Annotated.F.Name});
    if (*llvm::max_element(A.Values) >= HugeWeight)
      return Result.report(
          inFunction(Annotated.F.Name,
                     {Finding::Bug, BeyondSamplesRule.name(), "",
                      explain(A.where(),
                              cat("weights near the samples, which are below ",
                                  SmallCount),
                              A.valueText()),
                      Annotated.ruleOut(A)},
                     {}, A.Values));
  }
}

void checkPropagation(const LoadedFunction &Annotated, Verdict &Result) {
  if (!Annotated.Sampled || Annotated.Sampled->HasSharedProbes ||
      Annotated.Graph.size() > FlowStructure::CheapSize)
    return;
  checkMagnitude(Annotated, Result);
  std::vector<MaybeCount> Counts = fixedCounts(Annotated);
  auto Predecessors = Annotated.Graph.predecessors();
  // LLVM stops after a fixed number of rounds, which a large function may use
  // up.
  bool Settles = Annotated.Graph.size() < 30 &&
                 IterationsPin.isDefaultIn(Annotated.flags());

  for (const Annotation &A : llvm::drop_begin(Annotated.Annotations)) {
    unsigned Block = Annotated.blockOf(A);
    if (A.Kind == Annotation::Call && Counts[Block] > 0u &&
        Annotated.Attribution.Loaded.function(A.Instruction->Callee)) {
      Result.check({Annotated.F.Name});
      Annotation Expected = A;
      Expected.Values = {*Counts[Block]};
      if (Expected.Values != A.Values)
        return Result.report(inFunction(
            Annotated.F.Name,
            {Finding::Bug,
             SamplesIgnoredRule.name(),
             "call",
             explain(A.where(),
                     Expected.valueText() + ", the largest sample of its class",
                     A.valueText()),
             {Annotated.Loaded.Asked, Expected.checks()}},
            Expected.Values, A.Values));
    }
    if (!Annotated.isCountedBranch(A) ||
        A.Values.size() > A.Block->Successors.size() ||
        Annotated.Graph.Successors[Block].size() < 2)
      continue;
    for (auto [Index, Weight] : llvm::enumerate(A.Values)) {
      unsigned To = A.Block->Successors[Index];
      if (!Counts[To])
        continue;
      Result.check({Annotated.F.Name});
      bool IsOnlyWay = Settles && Predecessors[To].size() == 1;
      if (IsOnlyWay ? Weight == *Counts[To] + 1 : Weight <= *Counts[To] + 1)
        continue;
      std::vector<std::string> Patterns(A.Values.size(), "{{-?[0-9]+}}");
      Patterns[Index] =
          numberPattern(IsOnlyWay ? *Counts[To] + 1 : 0, *Counts[To] + 1);
      return Result.report(inFunction(
          Annotated.F.Name,
          {Finding::Bug, SamplesIgnoredRule.name(), "edge",
           explain(cat(A.where(), ", to %", Annotated.F.Blocks[To].Label),
                   cat(IsOnlyWay ? "" : "at most ", *Counts[To] + 1,
                       ", by the samples there"),
                   cat(Weight)),
           Annotated.requireWeights(A, Patterns)},
          {*Counts[To] + 1}, {Weight}));
    }
  }
}

} // namespace miscount

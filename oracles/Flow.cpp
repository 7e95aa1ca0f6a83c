#include "cases/Discriminator.h"
#include "oracles/support/Annotations.h"
#include "oracles/support/FlowSolver.h"
#include "oracles/support/LoadedProfile.h"

namespace miscount {

static bool hasInlinedCode(const ir::Module &M, const ir::Function &F) {
  for (const ir::Block &B : F.Blocks)
    for (const ir::Instruction &I : B.Instructions)
      if (M.node(I.Dbg).contains("inlinedAt:"))
        return true;
  return false;
}

/// Checks that the counts profi left on \p F fit together.
static void checkConservation(const Run &Loaded, const LoadedProfile &Given,
                              const ir::Function &F, Verdict &Result) {
  FlowGraph Graph = FlowGraph::of(F);
  PartialFlow Known(Graph);
  std::vector<Annotation> Annotations = annotationsOf(Loaded.module(), F);
  std::vector<const Annotation *> Used;
  for (const Annotation &A : Annotations) {
    // Counts this large may have saturated or wrapped.
    if (llvm::any_of(A.Values, [](uint64_t Value) { return Value >> 30; }) &&
        A.Kind != Annotation::Targets)
      return;
    if (A.Values.empty() || A.Kind != Annotation::Branch ||
        Given.hadWeights(*A.Instruction) || endsInPromotion(F, *A.Block))
      continue;
    unsigned Block = A.Block - F.Blocks.data();
    for (auto [To, Edge] :
         llvm::zip(Graph.Successors[Block], Known.Edges[Block]))
      for (auto [Successor, Weight] : llvm::zip(A.Block->Successors, A.Values))
        Edge = Edge.value_or(0) + (Successor == To ? Weight : 0);
    Used.push_back(&A);
  }
  if (Used.empty() || Annotations[0].Values.empty())
    return;
  ++Result.Checked;
  // Without merging, calls that were not inlined are added to the entry alone.
  const FlagList &Flags = Loaded.Asked.Flags;
  if (Flags.isOn("sample-profile-merge-inlinee", true) &&
      Flags.isOn("sample-profile-top-down-load", true))
    Known.Blocks[0] = Annotations[0].Values[0];
  std::optional<Imbalance> Leak = solveFlow(Graph, Known, /*InferBlocks=*/true);
  if (!Leak)
    return;
  // No one flow is the right one, so the test rules out the one that LLVM gave.
  std::vector<std::string> Checks = Used.back()->checks();
  Checks.back().replace(0, strlen("CHECK"), "CHECK-NOT");
  Result.report({Finding::Bug,
                 "not-conserved",
                 "",
                 explain(cat("the edges ", Leak->Incoming ? "into" : "out of",
                             " %", F.Blocks[Leak->Block].Label, " of ", F.Name),
                         cat("they add up to its count, ", Leak->Count),
                         cat("they add up to ", Leak->EdgeSum)),
                 {Loaded.Asked, Checks}});
}

/// How often the indirect call \p Call ran by the profile. Absent if unclear.
static MaybeCount totalOfCall(const ir::Module &M, const LoadedProfile &Given,
                              const Samples &Own, const ir::Instruction &Call) {
  ir::Location At = M.location(Call.Dbg);
  const Samples *Context = Given.contextOf(Own, At);
  if (At.empty() || !Context ||
      (Given.ByProbe &&
       callProbe(At[0].Discriminator).value_or(CallProbe()).Percent != 100))
    return std::nullopt;
  Site Key = Given.siteOf(At[0]);
  uint64_t Total = 0;
  // A context-sensitive profile lists its contexts among the targets too.
  if (!Given.ContextSensitive && Context->Body.count(Key))
    for (const auto &[Callee, Count] : Context->Body.at(Key).Targets)
      Total += Count;
  if (Context->Inlinees.count(Key))
    for (const auto &[Callee, Nested] : Context->Inlinees.at(Key))
      Total += estimateEntries(Nested);
  return Total;
}

/// Checks that each chain of promotions in \p F shares out the call's total.
static void checkPromotions(const Run &Loaded, const LoadedProfile &Given,
                            const ir::Function &F, Verdict &Result) {
  const ir::Module &M = Loaded.module();
  for (const ir::Block &First : F.Blocks) {
    if (!endsInPromotion(F, First) ||
        First.Label.starts_with("if.false.orig_indirect"))
      continue;
    std::vector<const ir::Block *> Chain = {&First};
    while (endsInPromotion(F, *Chain.back()))
      Chain.push_back(&F.Blocks[Chain.back()->Successors[1]]);
    auto Call =
        llvm::find_if(Chain.back()->Instructions,
                      [](const ir::Instruction &I) { return I.isCall(); });
    if (Call == Chain.back()->Instructions.end() || !Call->CallsPointer)
      continue;
    MaybeCount Left = totalOfCall(M, Given, *Given.samplesOf(F), *Call);
    for (const ir::Block *Test : llvm::drop_end(Chain)) {
      Annotation Split{Annotation::Branch, &F, Test, &Test->terminator(),
                       M.branchWeights(Test->terminator())};
      if (!Left || Split.Values.size() != 2)
        break;
      ++Result.Checked;
      Annotation Right = Split;
      Right.Values[1] = *Left -= std::min(*Left, Split.Values[0]);
      if (Right.Values == Split.Values)
        continue;
      return Result.report({Finding::Bug,
                            "promotion-total",
                            "",
                            explain(Split.where() + ", which promotes a call",
                                    Right.valueText(), Split.valueText()),
                            {Loaded.Asked, Right.checks()}});
    }
  }
}

static Verdict check(Subject &Tried) {
  LoaderRuns Runs = runLoader(Tried, /*Alone=*/false);
  if (!Runs.Loaded)
    return Verdict::notApplicable(Runs.Problem);
  Job J = Runs.Loaded->Asked;
  J.Passes = "sample-profile";
  if (usesProfi(Tried) != true) {
    if (!Tried.S.LLVM.knowsOption("sample-profile-use-profi"))
      return Verdict::notApplicable("this LLVM has no profi");
    if (!Tried.samples(4, 2))
      return Verdict::notApplicable("not among the cases rerun with profi");
    J.Flags.set("-sample-profile-use-profi");
  }
  const Run &Loaded = Tried.S.run(J);
  if (!Loaded.finished())
    return Verdict::notApplicable("LLVM did not finish a twin");
  if (largestCount(Tried.profile()->Counts) >> 24)
    return Verdict::notApplicable("the counts may not fit a branch weight");

  Verdict Result = Verdict::notApplicable("the loader weighted no branch");
  const ir::Module &M = Loaded.module(), &Prepared = Runs.Prepared->module();
  LoadedProfile Given(Tried, Prepared, M);
  for (const ir::Function &F : M.Functions) {
    const ir::Function *Before = Prepared.function(F.Name);
    if (F.Blocks.empty() || !Before || Before->Prof != ir::NoNode)
      continue;
    // Inlined code may bring the weights of a callee that was loaded first.
    if (Given.samplesOf(F) || !hasInlinedCode(M, F))
      checkConservation(Loaded, Given, F, Result);
    if (Given.samplesOf(F) && !J.Flags.isOn("overwrite-existing-weights"))
      checkPromotions(Loaded, Given, F, Result);
  }
  return Result;
}

const Oracle &flowOracle() {
  static const Oracle Self{"flow",
                           "Inferred counts conserve flow; promoting an "
                           "indirect call conserves its total.",
                           {Target::IRLoader},
                           check};
  return Self;
}

} // namespace miscount

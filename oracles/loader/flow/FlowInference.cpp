// What profi promises of the counts that it infers.
#include "oracles/loader/flow/CheapestFlow.h"
#include "oracles/loader/flow/FlowChecks.h"
#include "oracles/loader/flow/FlowStructure.h"

namespace miscount {

static void checkCost(const LoadedFunction &L, PartialFlow Known,
                      Verdict &Result) {
  if (!L.Subj.S.LLVM.dialect().UniformProfiCosts ||
      llvm::any_of(L.flags(),
                   [](StringRef Flag) { return Flag.contains("profi-cost"); }))
    return;
  // A branch that no flow takes gets no weights.
  for (const Annotation &A : L.Annotations)
    if (A.Values.empty() && L.isCountedBranch(A))
      for (MaybeCount &Edge : Known.Edges[L.blockOf(A)])
        Edge = Edge.value_or(0);
  if (solveFlow(L.Graph, Known, /*InferBlocks=*/true) ||
      !Known.knowsEveryEdge() || llvm::is_contained(Known.Blocks, std::nullopt))
    return;

  // Joining islands adds a path for each, and probe counts pass through floats.
  uint64_t Slack = 2 * L.Graph.size() +
                   (llvm::max_element(L.Sampled->Counts)->value_or(0) >> 22);
  std::vector<FlowChange> Changes = findCheaperFlow(
      L.Graph, L.Sampled->Counts, Known, Slack,
      [&](unsigned From, unsigned To) {
        const ir::Block &B = L.F.Blocks[From];
        return L.F.Blocks[To].terminator().Opcode == "unreachable" ||
               (B.terminator().Opcode == "invoke" && B.Successors[1] == To);
      });
  if (Changes.empty())
    return;
  const Annotation *Changed = &L.Annotations[0];
  std::string Text;
  for (const FlowChange &Edge : llvm::reverse(Changes)) {
    Text += cat(Edge.IsRaised ? " +%" : " -%", L.F.Blocks[Edge.From].Label,
                ">%", L.F.Blocks[Edge.To].Label);
    for (const Annotation &A : L.Annotations)
      if (L.isCountedBranch(A) && !A.Values.empty() &&
          L.blockOf(A) == Edge.From)
        Changed = &A;
  }
  Result.report({Finding::Bug, "not-cheapest", "",
                 explain("the counts of " + L.F.Name,
                         "the flow that is nearest to the samples",
                         "this change brings it nearer:" + Text),
                 L.ruleOut(*Changed)});
}

/// Arms without samples, between two blocks that have some, are equally hot.
static void checkEvenShares(const LoadedFunction &L, const PartialFlow &Known,
                            Verdict &Result) {
  ArrayRef<MaybeCount> Samples = L.Sampled->Counts;
  auto Predecessors = L.Graph.predecessors();
  for (const Annotation &A : L.Annotations) {
    if (!L.isCountedBranch(A) || A.Values.empty())
      continue;
    unsigned Fork = L.blockOf(A);
    const std::vector<unsigned> &Arms = L.Graph.Successors[Fork],
                                &Join = L.Graph.Successors[Arms[0]];
    if (!Samples[Fork] || Join.size() != 1 || Join[0] == Fork ||
        !Samples[Join[0]] || llvm::any_of(Arms, [&](unsigned Arm) {
          return Samples[Arm] || Predecessors[Arm].size() != 1 ||
                 L.Graph.Successors[Arm] != Join;
        }))
      continue;
    auto [Least, Most] =
        std::minmax_element(Known.Edges[Fork].begin(), Known.Edges[Fork].end());
    if (**Most - **Least >= Arms.size())
      Result.report({Finding::Bug, "uneven-shares", "",
                     explain(A.where(), "even shares, as no arm has samples",
                             A.valueText()),
                     L.ruleOut(A)});
  }
}

void checkInference(const LoadedFunction &L, Verdict &Result) {
  PartialFlow Known(L.Graph);
  const Annotation *Last = nullptr;
  for (const Annotation &A : L.Annotations) {
    // Counts this large may have saturated or wrapped.
    if (llvm::any_of(A.Values, [](uint64_t Value) { return Value >> 30; }) &&
        A.Kind != Annotation::Targets)
      return;
    if (A.Values.empty() || !L.isCountedBranch(A))
      continue;
    unsigned Block = L.blockOf(A);
    for (auto [To, Edge] :
         llvm::zip(L.Graph.Successors[Block], Known.Edges[Block]))
      for (auto [Successor, Weight] : llvm::zip(A.Block->Successors, A.Values))
        Edge = Edge.value_or(0) + (Successor == To ? Weight : 0);
    Last = &A;
  }
  if (!Last || L.Annotations[0].Values.empty())
    return;
  ++Result.Checked;
  // Without merging, calls that were not inlined are added to the entry alone.
  if (L.flags().isOn("sample-profile-merge-inlinee", true) &&
      L.flags().isOn("sample-profile-top-down-load", true))
    Known.Blocks[0] = L.Annotations[0].Values[0];
  if (std::optional<Imbalance> Leak =
          solveFlow(L.Graph, Known, /*InferBlocks=*/true))
    return Result.report(
        {Finding::Bug, "not-conserved", "",
         explain(cat("the edges ", Leak->Incoming ? "into" : "out of", " %",
                     L.F.Blocks[Leak->Block].Label, " of ", L.F.Name),
                 cat("they add up to its count, ", Leak->Count),
                 cat("they add up to ", Leak->EdgeSum)),
         L.ruleOut(*Last)});

  if (!L.Sampled || L.Graph.size() > FlowStructure::CheapSize)
    return;
  if (L.Subj.S.LLVM.knowsOption("sample-profile-rebalance-unknown") &&
      L.flags().isOn("sample-profile-rebalance-unknown", true))
    checkEvenShares(L, Known, Result);
  checkCost(L, std::move(Known), Result);
}

} // namespace miscount

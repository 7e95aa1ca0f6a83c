// What profi promises of the counts that it infers.
#include "oracles/CheckValues.h"
#include "oracles/FindingDetails.h"
#include "oracles/Rule.h"
#include "oracles/loader/LoaderPins.h"
#include "oracles/loader/flow/CheapestFlow.h"
#include "oracles/loader/flow/FlowChecks.h"
#include "oracles/loader/flow/FlowStructure.h"

namespace miscount {

static const Rule NotCheapestRule(
    "flow", "not-cheapest", Rule::Mirror,
    "No cycle of changes brings profi's counts nearer to the samples, under "
    "its default costs. LLVM has no option for the costs of edges.",
    "assignBlockCosts",
    loaderPinsAnd({std::begin(ProfiCostPins), std::end(ProfiCostPins)}));

static void checkCost(const LoadedFunction &Annotated, PartialFlow Known,
                      Verdict &Result) {
  if (!Annotated.Subj.S.LLVM.capabilities().UniformProfiCosts ||
      !llvm::all_of(ProfiCostPins, [&](const Pin &Cost) {
        return Cost.isDefaultIn(Annotated.flags());
      }))
    return;
  // A branch that no flow takes gets no weights.
  for (const Annotation &A : Annotated.Annotations)
    if (A.Values.empty() && Annotated.isCountedBranch(A))
      for (MaybeCount &Edge : Known.Edges[Annotated.blockOf(A)])
        Edge = Edge.value_or(0);
  if (solveFlow(Annotated.Graph, Known, /*InferBlocks=*/true) ||
      !Known.knowsEveryEdge() || llvm::is_contained(Known.Blocks, std::nullopt))
    return;

  // Joining islands adds a path for each, and probe counts pass through floats.
  uint64_t Slack =
      2 * Annotated.Graph.size() +
      (llvm::max_element(Annotated.Sampled->Counts)->value_or(0) >> 22);
  std::vector<FlowChange> Changes = findCheaperFlow(
      Annotated.Graph, Annotated.Sampled->Counts, Known, Slack,
      Annotated.Sampled->HasSharedProbes, [&](unsigned From, unsigned To) {
        const ir::Block &B = Annotated.F.Blocks[From];
        return Annotated.F.Blocks[To].terminator().Opcode == "unreachable" ||
               (B.terminator().Opcode == "invoke" && B.Successors[1] == To);
      });
  if (Changes.empty())
    return;
  const Annotation *Changed = &Annotated.Annotations[0];
  std::string Text;
  for (const FlowChange &Edge : llvm::reverse(Changes)) {
    Text +=
        cat(Edge.IsRaised ? " +%" : " -%", Annotated.F.Blocks[Edge.From].Label,
            ">%", Annotated.F.Blocks[Edge.To].Label);
    for (const Annotation &A : Annotated.Annotations)
      if (Annotated.isCountedBranch(A) && !A.Values.empty() &&
          Annotated.blockOf(A) == Edge.From)
        Changed = &A;
  }
  Result.report(inFunction(Annotated.F.Name,
                           {Finding::Bug, NotCheapestRule.name(), "",
                            explain("the counts of " + Annotated.F.Name,
                                    "the flow that is nearest to the samples",
                                    "this change brings it nearer:" + Text),
                            Annotated.ruleOut(*Changed)}));
}

static constexpr Pin RebalancePin{"sample-profile-rebalance-unknown", "true"};

static const Rule UnevenSharesRule(
    "flow", "uneven-shares", Rule::Mirror,
    "profi shares a count evenly among arms that have no samples.",
    "FlowAdjuster::rebalanceUnknownSubgraphs", loaderPinsAnd({RebalancePin}));

/// Arms without samples, between two blocks that have some, are equally hot.
static void checkEvenShares(const LoadedFunction &Annotated,
                            const PartialFlow &Known, Verdict &Result) {
  ArrayRef<MaybeCount> Samples = Annotated.Sampled->Counts;
  auto Predecessors = Annotated.Graph.predecessors();
  for (const Annotation &A : Annotated.Annotations) {
    if (!Annotated.isCountedBranch(A) || A.Values.empty())
      continue;
    unsigned Fork = Annotated.blockOf(A);
    const std::vector<unsigned> &Arms = Annotated.Graph.Successors[Fork],
                                &Join = Annotated.Graph.Successors[Arms[0]];
    if (!Samples[Fork] || Join.size() != 1 || Join[0] == Fork ||
        !Samples[Join[0]] || llvm::any_of(Arms, [&](unsigned Arm) {
          return Samples[Arm] || Predecessors[Arm].size() != 1 ||
                 Annotated.Graph.Successors[Arm] != Join;
        }))
      continue;
    auto [Least, Most] =
        std::minmax_element(Known.Edges[Fork].begin(), Known.Edges[Fork].end());
    if (**Most - **Least < Arms.size())
      continue;
    uint64_t Total = 0;
    for (uint64_t Weight : A.Values)
      Total += Weight;
    std::vector<std::string> Patterns;
    for (unsigned To : A.Block->Successors) {
      uint64_t Share =
          Total / Arms.size() / llvm::count(A.Block->Successors, To);
      uint64_t Slack = Arms.size() - 1;
      Patterns.push_back(
          numberPattern(Share - std::min(Share, Slack), Share + Slack));
    }
    Result.report(
        inFunction(Annotated.F.Name,
                   {Finding::Bug, UnevenSharesRule.name(), "",
                    explain(A.where(), "even shares, as no arm has samples",
                            A.valueText()),
                    Annotated.requireWeights(A, Patterns)}));
  }
}

static const Rule NotConservedRule("flow", "not-conserved", Rule::Invariant,
                                   "profi's counts conserve flow.",
                                   loaderPinsAnd({}));

/// A test that the weights out of the leaking block add up to what enters it.
static Witness conservationWitness(const LoadedFunction &Annotated,
                                   const Imbalance &Leak, bool KnowsEntry,
                                   const Annotation &Last) {
  for (const Annotation &A : Annotated.Annotations) {
    if (A.Values.empty() || !Annotated.isCountedBranch(A) ||
        Annotated.blockOf(A) != Leak.Block)
      continue;
    // A fix may as well correct the entry count as the weights.
    if (KnowsEntry && Leak.Block == 0)
      return Annotated.requireSum(A, std::nullopt);
    if (!Leak.Incoming)
      return Annotated.requireSum(A, Leak.Count);
  }
  return Annotated.ruleOut(Last);
}

void checkInference(const LoadedFunction &Annotated, Verdict &Result) {
  PartialFlow Known(Annotated.Graph);
  const Annotation *Last = nullptr;
  for (const Annotation &A : Annotated.Annotations) {
    // Counts this large may have saturated or wrapped.
    if (llvm::any_of(A.Values, [](uint64_t Value) { return Value >> 30; }) &&
        A.Kind != Annotation::Targets)
      return;
    if (A.Values.empty() || !Annotated.isCountedBranch(A))
      continue;
    unsigned Block = Annotated.blockOf(A);
    for (auto [To, Edge] :
         llvm::zip(Annotated.Graph.Successors[Block], Known.Edges[Block]))
      for (auto [Successor, Weight] : llvm::zip(A.Block->Successors, A.Values))
        Edge = Edge.value_or(0) + (Successor == To ? Weight : 0);
    Last = &A;
  }
  if (!Last || Annotated.Annotations[0].Values.empty())
    return;
  Result.check({Annotated.F.Name});
  // Without merging, calls that were not inlined are added to the entry alone.
  // Islands that are not joined may leave the entry without flow, and its count
  // then comes from the head samples.
  bool KnowsEntry =
      MergeInlineesPin.isOnIn(Annotated.flags()) &&
      Annotated.flags().isOn("sample-profile-join-islands", true) &&
      TopDownPin.isOnIn(Annotated.flags());
  if (KnowsEntry)
    Known.Blocks[0] = Annotated.Annotations[0].Values[0];
  if (std::optional<Imbalance> Leak =
          solveFlow(Annotated.Graph, Known, /*InferBlocks=*/true))
    return Result.report(inFunction(
        Annotated.F.Name,
        {Finding::Bug, NotConservedRule.name(), "",
         explain(cat("the edges ", Leak->Incoming ? "into" : "out of", " ",
                     Leak->Block
                         ? cat("%", Annotated.F.Blocks[Leak->Block].Label)
                         : "the entry",
                     " of ", Annotated.F.Name),
                 cat("they add up to its count, ", Leak->Count),
                 cat("they add up to ", Leak->EdgeSum)),
         conservationWitness(Annotated, *Leak, KnowsEntry, *Last)},
        {Leak->Count}, {Leak->EdgeSum}));

  if (!Annotated.Sampled || Annotated.Graph.size() > FlowStructure::CheapSize)
    return;
  if (Annotated.Subj.S.LLVM.knowsOption(RebalancePin.Option) &&
      RebalancePin.isOnIn(Annotated.flags()))
    checkEvenShares(Annotated, Known, Result);
  checkCost(Annotated, std::move(Known), Result);
}

} // namespace miscount

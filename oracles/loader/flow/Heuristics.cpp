#include "oracles/loader/flow/Heuristics.h"
#include "oracles/loader/flow/FlowStructure.h"
#include "llvm/Support/MathExtras.h"

namespace miscount {

static const Rule EquivalenceClassRule(
    "true-counts", "equivalence-class", Rule::Mirror,
    "A notice: without profi, a dominator and its post-dominator in one loop "
    "get the same count, even if they ran unequally often.",
    "SampleProfileLoaderBaseImpl::findEquivalenceClasses");
static const Rule
    LoopHeaderRule("true-counts", "loop-header", Rule::Mirror,
                   "A notice: without profi, a loop's header is made as hot as "
                   "its hottest block.",
                   "SampleProfileLoaderBaseImpl::propagateWeights");
static const Rule SelfLoopRule(
    "true-counts", "self-loop", Rule::Mirror,
    "A notice: without profi, a self edge gets what the known edges into its "
    "block leave, even if others are still unknown.",
    "SampleProfileLoaderBaseImpl::propagateThroughEdges");
static const Rule UnlikelyEdgeRule(
    "true-counts", "unlikely-edge", Rule::Mirror,
    "A notice: profi keeps flow off unwind edges and out of unreachable "
    "blocks, whatever the profile says. No option changes that.",
    "SampleProfileInference::findUnlikelyJumps");
static const Rule ProfiCapacityRule(
    "true-counts", "profi-capacity", Rule::Mirror,
    "A notice: profi takes 2^50 for infinity, and cuts larger counts to that.",
    "MinCostMaxFlow::addEdge");

HeuristicReach::HeuristicReach(const TrueFlow &Truth, bool Profi,
                               const ir::Function *F)
    : Truth(Truth), Reached(3 * Truth.Graph.size()) {
  if (Profi)
    boundInference(F);
  else
    followPropagation();
}

/// Whether propagation knows the edge from \p From when it comes to \p To.
bool HeuristicReach::isKnownEarly(unsigned From, unsigned To) const {
  return From < To && Truth.IsSampled[From] &&
         ArrayRef(Truth.Graph.Successors[From]).equals(To);
}

/// propagateThroughEdges() sets an edge from the counts at its two ends, and
/// from the other edges on the same side of those blocks. It never changes a
/// class that has samples. So an error passes from edge to edge, but crosses
/// only a block that has none.
void HeuristicReach::followPropagation() {
  const FlowGraph &Graph = Truth.Graph;
  FlowStructure Shape(Graph);
  std::vector<std::vector<unsigned>> Feeds(Reached.size());
  auto Join = [&](unsigned A, unsigned B) {
    Feeds[A].push_back(B);
    Feeds[B].push_back(A);
  };
  for (unsigned Block = 0; Block < Graph.size(); ++Block) {
    Join(3 * Block, 3 * Shape.Leaders[Block]);
    for (unsigned Side : {3 * Block + 1, 3 * Block + 2})
      if (Truth.IsSampled[Block])
        Feeds[3 * Block].push_back(Side);
      else
        Join(3 * Block, Side);
    for (unsigned To : Graph.Successors[Block])
      Join(3 * Block + 2, 3 * To + 1);
  }
  auto Spread = [&](unsigned Start, const Rule &Heuristic) {
    for (llvm::SmallVector<unsigned> Work = {Start}; !Work.empty();)
      if (unsigned At = Work.pop_back_val(); Reached[At].Notice.empty()) {
        Reached[At] = {Heuristic.Name, UINT64_MAX};
        llvm::append_range(Work, Feeds[At]);
      }
  };

  ArrayRef<MaybeCount> Counts = Truth.Counts.Blocks;
  for (auto [Count, Leader, Header] :
       llvm::zip(Counts, Shape.Leaders, Shape.Headers)) {
    if (Count != Counts[Leader])
      Spread(3 * Leader, EquivalenceClassRule);
    if (Header != FlowStructure::NoLoop && Count > Counts[Header])
      Spread(3 * Header, LoopHeaderRule);
  }
  for (auto [Block, Sources] : llvm::enumerate(Graph.predecessors()))
    for (unsigned From : Sources)
      if (llvm::is_contained(Sources, Block) &&
          !(Truth.IsSampled[Block] &&
            (From == Block || isKnownEarly(From, Block))))
        Spread(3 * Block + 1, SelfLoopRule);
}

/// profi's cheapest flow differs from the true one by cycles. One may run
/// anywhere, but saves cost only by taking flow off an unlikely edge. So no
/// count moves by more than those edges carry, and what joining islands adds.
void HeuristicReach::boundInference(const ir::Function *F) {
  uint64_t Unlikely = 0;
  for (unsigned From = 0; F && From < Truth.Graph.size(); ++From)
    for (auto [Slot, To] : llvm::enumerate(Truth.Graph.Successors[From]))
      if (F->Blocks[To].terminator().Opcode == "unreachable" ||
          (Slot == 1 && F->Blocks[From].terminator().Opcode == "invoke"))
        Unlikely = llvm::SaturatingAdd(Unlikely, Truth.edge(From, To));

  uint64_t Largest = **llvm::max_element(Truth.Counts.Blocks);
  if (llvm::SaturatingAdd(Largest, Truth.Slack) >> 50)
    Reached.assign(Reached.size(),
                   Influence{ProfiCapacityRule.Name, UINT64_MAX});
  else if (Unlikely)
    Reached.assign(
        Reached.size(),
        Influence{UnlikelyEdgeRule.Name,
                  Unlikely + 2 * (Truth.Slack + Truth.Graph.size())});
}

MaybeCount HeuristicReach::mostOnSelfEdge(unsigned Block) const {
  if (!Truth.IsSampled[Block] || onBlock(Block).Most)
    return std::nullopt;
  uint64_t Left = *Truth.Counts.Blocks[Block];
  for (unsigned From = 0; From < Block; ++From)
    if (isKnownEarly(From, Block) && !onBlock(From).Most)
      Left -= Truth.edge(From, Block);
  return Left;
}

} // namespace miscount

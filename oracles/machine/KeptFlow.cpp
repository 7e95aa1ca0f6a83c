// After each pass of llc, code runs as often as it did by the old weights.
#include "oracles/machine/FlowStep.h"
#include <cmath>
#include <set>

namespace miscount {

const Rule FlowRule(
    "machine-flow", "flow", Rule::Invariant,
    "By the weights that a pass of llc leaves, each call runs as often as "
    "before, and instruction selection reaches each IR block as often.");
static const Rule UntouchedRule(
    "machine-flow", "untouched", Rule::Invariant,
    "A branch keeps its probabilities if a pass changes no edge near it.");
static const Rule UnprovenRule(
    "machine-flow", "unproven", Rule::Invariant,
    "As flow, for a pass on IR whose conditions may depend on each other.");
static const Rule EstimateRule(
    "machine-flow", "estimate", Rule::Invariant,
    "As flow, for merged branches in a loop with several entries, whose "
    "frequencies LLVM only approximates.");

/// What two stages agree on if a pass has left a block's edges alone.
static std::string edgesOf(FlowBlocks Blocks, const FlowBlock &Block) {
  auto Key = [](const FlowBlock &Each) {
    return Each.Identity ? cat(Each.Identity) : Each.Name;
  };
  std::vector<std::string> Edges;
  for (auto [Way, To] : llvm::enumerate(Block.Successors))
    Edges.push_back(cat(Key(Blocks[To]), ":",
                        Way < Block.Weights.size() && isDecision(Block)
                            ? Block.Weights[Way]
                            : 0));
  llvm::sort(Edges);
  return cat(Key(Block), " ", llvm::join(Edges, " "), " ",
             llvm::join(Block.Calls, " "));
}

/// The blocks around each block, by its identity.
using Neighbours =
    std::map<unsigned,
             std::pair<std::multiset<unsigned>, std::multiset<unsigned>>>;

static Neighbours neighboursIn(FlowBlocks Blocks) {
  Neighbours Around;
  for (const FlowBlock &Block : Blocks)
    for (unsigned To : Block.Successors) {
      Around[Block.Identity].second.insert(Blocks[To].Identity);
      Around[Blocks[To].Identity].first.insert(Block.Identity);
    }
  return Around;
}

static std::map<unsigned, double> sharesByTarget(FlowBlocks Blocks,
                                                 const FlowBlock &Block) {
  std::map<unsigned, double> Shares;
  for (auto [To, Share] : llvm::zip(Block.Successors, sharesOf(Block)))
    Shares[Blocks[To].Identity] += Share;
  return Shares;
}

/// This needs no call, and so sees what the marks cannot.
static void checkUntouched(const FlowStep &Step) {
  FlowBlocks Before = Step.Before.Blocks, After = Step.After.Blocks;
  if (!After[0].Identity)
    return;
  Neighbours Old = neighboursIn(Before), New = neighboursIn(After);
  std::map<unsigned, const FlowBlock *> Earlier;
  for (const FlowBlock &Block : Before)
    Earlier[Block.Identity] = &Block;
  for (auto [Position, Block] : llvm::enumerate(After)) {
    const FlowBlock *Was = Earlier[Block.Identity];
    if (!Was || Block.Successors.size() < 2 ||
        Old[Block.Identity] != New[Block.Identity] ||
        llvm::any_of(Block.Successors, [&](unsigned To) {
          return Old[After[To].Identity].first != New[After[To].Identity].first;
        }))
      continue;
    auto Right = sharesByTarget(Before, *Was),
         Wrong = sharesByTarget(After, Block);
    if (Right.empty() || Wrong.empty())
      continue;
    Step.Result.check(Step.place());
    if (llvm::any_of(Right, [&](const auto &Way) {
          return std::abs(Way.second - Wrong[Way.first]) > 0.01;
        }))
      Step.Result.report(Step.finding(UntouchedRule, "", Position,
                                      sharesText(Before, *Was),
                                      sharesText(After, Block)));
  }
}

static std::map<std::string, unsigned> callsIn(FlowBlocks Blocks) {
  std::map<std::string, unsigned> Calls;
  for (const FlowBlock &Block : Blocks)
    for (const std::string &Callee : Block.Calls)
      ++Calls[Callee];
  return Calls;
}

/// LLVM may write a library function out, or call one for an instruction.
static bool mayComeAndGo(StringRef Callee) {
  return Callee.starts_with("_Unwind") || Callee.starts_with("mem") ||
         Callee.starts_with("__") || Callee.starts_with("sqrt") ||
         Callee.starts_with("objc_") || Callee == "bcmp";
}

void checkKeptFlow(const FlowStep &Step,
                   llvm::function_ref<bool()> IsProvable) {
  FlowBlocks Before = Step.Before.Blocks, After = Step.After.Blocks;
  std::set<std::string> Old;
  for (const FlowBlock &Block : Before)
    Old.insert(edgesOf(Before, Block));
  std::vector<unsigned> Changed;
  bool IsSame = Before.size() == After.size();
  for (auto [Position, Block] : llvm::enumerate(After))
    if (!Old.count(edgesOf(After, Block))) {
      IsSame = false;
      if (isDecision(Block))
        Changed.push_back(Position);
    }
  if (IsSame || llvm::all_of(Before, [](const FlowBlock &Block) {
        return !isDecision(Block) || sharesOf(Block).empty();
      }))
    return;
  size_t Violated = Step.Result.count(Check::Violated);
  checkUntouched(Step);
  if (Step.Result.count(Check::Violated) > Violated)
    return;

  std::vector<std::string> Marks;
  auto Kept = callsIn(After);
  for (const auto &[Callee, Sites] : callsIn(Before))
    if (Kept.count(Callee) && !mayComeAndGo(Callee))
      Marks.push_back(Callee);
  if (Marks.empty())
    return Step.Result.leaveUndecided("the function has no call to count",
                                      Step.place());
  FlowComparison Compared(Before, After, Marks, Changed);
  if (!Compared.WhyUndecided.empty())
    return Step.Result.leaveUndecided(Compared.WhyUndecided, Step.place());
  Step.Result.check(Step.place());
  if (Compared.Mark.empty())
    return;

  const FlowBlock &Suspect = After[Compared.Suspects[0]];
  bool MergesTails = Step.After.Pass == "branch-folder" ||
                     Step.After.Pass == "block-placement";
  bool IsEstimate = MergesTails && isIrreducible(successorsOf(Before));
  bool IsUnproven = !Step.After.IsMachineCode && !IsProvable();
  Finding Found = Step.finding(
      IsEstimate   ? EstimateRule
      : IsUnproven ? UnprovenRule
                   : FlowRule,
      "", Compared.Suspects, "weights that keep the counts",
      cat(sharesText(After, Suspect),
          Compared.Suspects.size() > 1 ? ", here and on other branches" : ""),
      cat("`", Compared.Mark, "` ran ", perMille(Compared.Right),
          " times in 1000 calls; the new weights imply ",
          perMille(Compared.Wrong)));
  Found.WrongValues = {perMille(Compared.Wrong)};
  Found.RightValues = {perMille(Compared.Right)};
  if (IsEstimate || IsUnproven)
    Found.Kind = Finding::Notice;
  if ((Found.IsUnproven = IsUnproven))
    Found.WhyNotice = "the conditions may depend on each other";
  Step.Result.report(std::move(Found));
}

} // namespace miscount

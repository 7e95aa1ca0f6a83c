// After each pass of llc, code runs as often as it did by the old weights.
#include "oracles/machine/FlowStep.h"
#include <cmath>
#include <set>

namespace miscount {

static const Rule FlowRule(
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

static bool isDecision(const FlowBlock &Block) {
  return Block.Successors.size() > 1 ||
         Block.Ending == FlowBlock::ConditionalTailCall;
}

static uint64_t perMille(double Count) { return std::llround(1000 * Count); }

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

/// The blocks from which every path ends in `unreachable` without a call. LLVM
/// believes no weight that leads to one.
static std::vector<bool> deadEndsOf(FlowBlocks Blocks) {
  std::vector<bool> IsDead(Blocks.size());
  for (const Component &Each : componentsBottomUp(successorsOf(Blocks)))
    for (unsigned Node : Each.Nodes)
      if (const FlowBlock &Block = Blocks[Node]; !Each.HasCycle)
        IsDead[Node] = Block.Successors.empty()
                           ? Block.Ending == FlowBlock::Unreachable
                           : llvm::all_of(Block.Successors, [&](unsigned To) {
                               return IsDead[To];
                             });
  return IsDead;
}

namespace {

/// One IR terminator and the machine blocks that it has become, as two small
/// graphs. Both end in a block for each successor, which is a mark.
struct Lowering {
  Lowering(FlowBlocks IR, unsigned Block, FlowBlocks Code,
           ArrayRef<unsigned> Heads);

  std::vector<FlowBlock> Before, After;
  std::vector<std::string> Marks;
  /// For each block of After that decides, its place there and in the code.
  std::vector<unsigned> Decisions, InCode;
  bool HasOtherExit = false;
};

} // namespace

Lowering::Lowering(FlowBlocks IR, unsigned Block, FlowBlocks Code,
                   ArrayRef<unsigned> Heads)
    : Before{IR[Block]}, After{Code[Heads[Block]]} {
  std::map<unsigned, unsigned> Exits;
  for (unsigned Way = 0; Way < IR[Block].Successors.size(); ++Way) {
    unsigned To = IR[Block].Successors[Way];
    auto [Exit, IsNew] = Exits.try_emplace(To, Before.size());
    Before[0].Successors[Way] = Exit->second;
    if (!IsNew)
      continue;
    Before.emplace_back().Calls = {IR[To].Name};
    After.push_back(Before.back());
    Marks.push_back(IR[To].Name);
  }
  Before[0].Calls.clear();

  std::map<unsigned, unsigned> Inner;
  for (std::vector<std::pair<unsigned, unsigned>> Left = {{0, Heads[Block]}};
       !Left.empty();) {
    auto [Own, Position] = Left.back();
    Left.pop_back();
    After[Own].Calls.clear();
    for (auto [Way, To] : llvm::enumerate(Code[Position].Successors)) {
      unsigned Origin = Code[To].Origin, Target = 0;
      if (Origin != FlowBlock::NoOrigin && Heads[Origin] == To) {
        HasOtherExit |= !Exits.count(Origin);
        Target = Exits[Origin];
      } else if (auto [Known, IsNew] = Inner.try_emplace(To, After.size());
                 Target = Known->second, IsNew) {
        Left.emplace_back(Target, To);
        After.push_back(Code[To]);
      }
      After[Own].Successors[Way] = Target;
    }
  }
  InCode.resize(After.size(), Heads[Block]);
  for (auto [Position, Own] : Inner)
    InCode[Own] = Position;
  for (auto [Own, Each] : llvm::enumerate(After))
    if (isDecision(Each))
      Decisions.push_back(Own);
}

/// Most terminators become one block, which needs no solver.
static bool isCopied(const Lowering &Lowered) {
  if (Lowered.After.size() != Lowered.Before.size())
    return false;
  std::vector<double> Differences(Lowered.After.size());
  for (auto [Block, Sign] :
       {std::pair(&Lowered.Before[0], 1), std::pair(&Lowered.After[0], -1)})
    for (auto [To, Share] : llvm::zip(Block->Successors, sharesOf(*Block)))
      Differences[To] += Sign * Share;
  return llvm::all_of(Differences,
                      [](double Each) { return std::abs(Each) < 0.002; });
}

static void addTraits(const Lowering &Lowered, Finding &Found) {
  const FlowBlock &Terminator = Lowered.Before[0];
  if (llvm::any_of(Lowered.After, [](const FlowBlock &Block) {
        return Block.Ending == FlowBlock::Switch || Block.Successors.size() > 2;
      }))
    Found.Traits.emplace_back("jump-table");
  if (Terminator.Ending == FlowBlock::Switch && Terminator.Weights[0])
    Found.Traits.emplace_back("taken-default");
  if (llvm::count(Terminator.Successors, Terminator.Successors[0]) > 1)
    Found.Traits.emplace_back("case-to-default");
  if (llvm::any_of(Lowered.Decisions, [&](unsigned Own) {
        return llvm::count_if(Lowered.After[Own].Successors, [&](unsigned To) {
                 return To > Lowered.Marks.size();
               }) > 1;
      }))
    Found.Traits.emplace_back("search-tree");
}

void checkSelectedFlow(const FlowStep &Step) {
  FlowBlocks IR = Step.Before.Blocks, Code = Step.After.Blocks;
  std::vector<unsigned> Heads(IR.size(), FlowBlock::NoOrigin);
  for (unsigned Position = Code.size(); Position--;)
    if (Code[Position].Origin != FlowBlock::NoOrigin)
      Heads[Code[Position].Origin] = Position;
  bool IsOptimised = llvm::any_of(
      Code, [](const FlowBlock &Block) { return !Block.Weights.empty(); });
  std::vector<bool> IsDead = deadEndsOf(IR);

  for (auto [Position, Block] : llvm::enumerate(IR)) {
    std::vector<double> Shares = sharesOf(Block);
    if (Shares.size() < 2 || Heads[Position] == FlowBlock::NoOrigin)
      continue;
    Lowering Lowered(IR, Position, Code, Heads);
    if (!IsOptimised || Lowered.HasOtherExit) {
      Step.Result.leaveUndecided(IsOptimised ? "an edge leads past its IR block"
                                             : "the function is not optimised",
                                 Step.place());
      continue;
    }
    if (isCopied(Lowered)) {
      Step.Result.check(Step.place());
      continue;
    }
    FlowComparison Compared(Lowered.Before, Lowered.After, Lowered.Marks,
                            Lowered.Decisions);
    if (!Compared.WhyUndecided.empty()) {
      Step.Result.leaveUndecided(Compared.WhyUndecided, Step.place());
      continue;
    }
    if (!Compared.Mark.empty() &&
        llvm::any_of(llvm::zip(Block.Successors, Shares), [&](auto Way) {
          return IsDead[std::get<0>(Way)] && std::get<1>(Way) > 0.001;
        })) {
      Step.Result.excuse("a weight leads to unreachable code", Step.place());
      continue;
    }
    Step.Result.check(Step.place());
    if (Compared.Mark.empty())
      continue;
    if (Lowered.Decisions.size() == 1 && isEvenSplit(Lowered.After[0])) {
      Step.reportLoss(Heads[Position], sharesText(IR, Block));
      continue;
    }
    std::vector<unsigned> Wrong;
    for (unsigned Own : Lowered.Decisions)
      Wrong.push_back(Lowered.InCode[Own]);
    llvm::sort(Wrong);
    Finding Found = Step.finding(
        FlowRule, Block.Ending == FlowBlock::Switch ? "switch" : "branch",
        Wrong,
        cat(Compared.Mark, " gets ", percentText(Compared.Right),
            ", as by the IR's weights"),
        cat("it gets ", percentText(Compared.Wrong)));
    Found.WrongValues = {perMille(Compared.Wrong)};
    Found.RightValues = {perMille(Compared.Right)};
    addTraits(Lowered, Found);
    Step.Result.report(std::move(Found));
  }
}

} // namespace miscount

// Instruction selection reaches each IR block as often as the weights say.
#include "oracles/machine/FlowStep.h"
#include <cmath>

namespace miscount {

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

/// How much more of the runs each exit gets than it did, by its position.
static std::vector<double> errorsOf(const Lowering &Lowered) {
  std::vector<double> Counts(Lowered.After.size());
  Counts[0] = 1;
  std::vector<Component> Order =
      componentsBottomUp(successorsOf(Lowered.After));
  for (const Component &Each : llvm::reverse(Order))
    for (unsigned Node : Each.Nodes)
      for (auto [To, Share] : llvm::zip(Lowered.After[Node].Successors,
                                        sharesOf(Lowered.After[Node])))
        Counts[To] += Counts[Node] * Share;
  for (auto [To, Share] :
       llvm::zip(Lowered.Before[0].Successors, sharesOf(Lowered.Before[0])))
    Counts[To] -= Share;
  Counts.resize(Lowered.Before.size());
  Counts[0] = 0;
  return Counts;
}

/// Most terminators are lowered so plainly that they need no solver.
static bool isPlainlyRight(const Lowering &Lowered) {
  return llvm::all_of(errorsOf(Lowered),
                      [](double Each) { return std::abs(Each) < 0.002; });
}

static void addTraits(const Lowering &Lowered, Finding &Found) {
  const FlowBlock &Terminator = Lowered.Before[0];
  if (llvm::any_of(Lowered.After, [](const FlowBlock &Block) {
        return Block.Ending == FlowBlock::Switch || Block.Successors.size() > 2;
      }))
    Found.Traits.emplace_back("jump-table");
  // A switch's first exit is its default.
  std::vector<double> Errors = errorsOf(Lowered);
  if (std::abs(Errors[1]) > 0.001)
    Found.Traits.emplace_back(Errors[1] > 0 ? "default-too-high"
                                            : "default-too-low");
  if (llvm::count_if(Errors,
                     [](double Each) { return std::abs(Each) > 0.001; }) == 2)
    Found.Traits.emplace_back("two-wrong");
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
    if (isPlainlyRight(Lowered)) {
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

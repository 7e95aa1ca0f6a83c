// No call shows which way a select goes, so its weights are followed by the
// condition that it shares with the new branch.
#include "oracles/machine/FlowStep.h"
#include <cmath>
#include <set>

namespace miscount {

static const Rule
    SelectRule("machine-flow", "select", Rule::Invariant,
               "The branch that a select becomes has the select's weights.");

static void checkInIR(const FlowStep &Step) {
  std::map<StringRef, std::vector<double>> Selects;
  std::set<StringRef> Tested;
  for (const FlowBlock &Block : Step.Before.Blocks) {
    Tested.insert(Block.Condition);
    for (const FlowSelect &Select : Block.Selects)
      if (Select.Share >= 0 && !Select.Condition.empty())
        Selects[Select.Condition].push_back(Select.Share);
  }
  for (auto [Position, Block] : llvm::enumerate(Step.After.Blocks)) {
    if (Tested.count(Block.Condition) || !Selects.count(Block.Condition))
      continue;
    ArrayRef<double> Right = Selects[Block.Condition];
    std::vector<double> Shares = sharesOf(Block);
    std::string Expected = cat(Block.Condition, " holds in ",
                               percentText(Right[0]), ", as by the select");
    Step.Result.check(Step.place());
    if (Shares.empty())
      Step.reportLoss(Position, Expected);
    else if (llvm::all_of(Right, [&](double Each) {
               return std::abs(Each - Shares[0]) > 0.01;
             }))
      Step.Result.report(Step.finding(SelectRule, "", Position, Expected,
                                      percentText(Shares[0])));
  }
}

/// Machine instructions carry no weights, so all that can show is an even split
/// that is new to an IR block.
static void checkInMachineCode(const FlowStep &Step) {
  std::set<unsigned> Earlier = {FlowBlock::NoOrigin};
  for (const FlowBlock &Block : Step.Before.Blocks)
    if (isEvenSplit(Block))
      Earlier.insert(Block.Origin);
  // Copies and merges of such a block are no new loss.
  if (Earlier.size() > 1 &&
      Step.After.Blocks.size() <= Step.Before.Blocks.size())
    return;
  for (auto [Position, Block] : llvm::enumerate(Step.After.Blocks))
    if (isEvenSplit(Block) && Earlier.insert(Block.Origin).second)
      for (const FlowSelect &Select :
           Step.Selected->Blocks[Block.Origin].Selects)
        if (Select.Share >= 0 && std::abs(Select.Share - 0.5) > 0.01) {
          Step.Result.check(Step.place());
          Step.reportLoss(Position, cat("the weights of its select, ",
                                        percentText(Select.Share), " and ",
                                        percentText(1 - Select.Share)));
          break;
        }
}

void checkSelects(const FlowStep &Step) {
  if (!Step.After.IsMachineCode)
    checkInIR(Step);
  else if (Step.Before.IsMachineCode && Step.Selected)
    checkInMachineCode(Step);
}

} // namespace miscount

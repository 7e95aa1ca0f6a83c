#include "oracles/machine/FlowComparison.h"
#include "oracles/weights/Tolerance.h"
#include "oracles/weights/flow/FlowEquations.h"
#include <map>
#include <numeric>

namespace miscount {

SuccessorLists successorsOf(FlowBlocks Blocks) {
  SuccessorLists Successors;
  for (const FlowBlock &Block : Blocks)
    Successors.push_back(Block.Successors);
  return Successors;
}

std::vector<double> sharesOf(const FlowBlock &Block) {
  double Total =
      std::accumulate(Block.Weights.begin(), Block.Weights.end(), 0.0);
  std::vector<double> Shares;
  if (Total > 0 && Block.Weights.size() == Block.Successors.size() &&
      Block.Ending != FlowBlock::ConditionalTailCall)
    for (uint64_t Weight : Block.Weights)
      Shares.push_back(Weight / Total);
  return Shares;
}

bool isEvenSplit(const FlowBlock &Block) {
  return Block.Successors.size() > 1 &&
         llvm::all_of(sharesOf(Block), [&](double Share) {
           return std::abs(Share * Block.Successors.size() - 1) < 1e-4;
         });
}

std::string sharesText(FlowBlocks Blocks, const FlowBlock &Block) {
  std::vector<std::string> Ways;
  for (auto [To, Share] : llvm::zip(Block.Successors, sharesOf(Block)))
    Ways.push_back(cat(Blocks[To].Name, " ", percentText(Share)));
  return Ways.empty() ? "no weights" : llvm::join(Ways, ", ");
}

/// The solver works best near this size.
static constexpr double Entries = 1000;

using CallCounts = std::map<StringRef, LinearSum>;

static CallCounts addGraph(LinearProgram &Program, FlowBlocks Blocks,
                           ArrayRef<unsigned> Freed) {
  // The entry of machine code may be a loop's header, so another goes first.
  SuccessorLists Successors = {{1}};
  for (const FlowBlock &Block : Blocks) {
    std::vector<unsigned> &Targets = Successors.emplace_back();
    for (unsigned To : Block.Successors)
      Targets.push_back(To + 1);
    if (Block.Ending == FlowBlock::ConditionalTailCall)
      Targets.push_back(Blocks.size() + 1);
  }
  Successors.emplace_back();
  FlowEquations Flow(Program, Successors);
  Program.require(Flow.Blocks[0], {Entries, Entries});

  CallCounts Calls;
  for (auto [Position, Block] : llvm::enumerate(Blocks)) {
    const LinearSum &Reached = Flow.Blocks[Position + 1];
    ArrayRef<LinearSum> Ways = Flow.Ways[Position + 1];
    for (const std::string &Callee : Block.Calls)
      Calls[Callee].add(Block.Ending == FlowBlock::ConditionalTailCall &&
                                &Callee == &Block.Calls.back()
                            ? Ways.back()
                            : Reached);
    if (Ways.size() < 2 || llvm::binary_search(Freed, Position))
      continue;
    std::vector<double> Shares = sharesOf(Block);
    // The rarer ways say exactly enough how often a loop is left.
    for (auto [Way, Share] : llvm::enumerate(Shares))
      if (double Slack = 0.001 * Share + 0x1p-27;
          &Share != &*llvm::max_element(Shares))
        requireShare(Program, Ways[Way], Reached,
                     {Share - Slack, Share + Slack});
  }
  return Calls;
}

namespace {

struct Attempt {
  bool IsSolved = false;
  std::string Mark;
  double Right = 0, Wrong = 0;

  bool keepsMarks() const { return IsSolved && Mark.empty(); }
};

} // namespace

static Attempt solve(FlowBlocks Before, FlowBlocks After,
                     ArrayRef<std::string> Marks, ArrayRef<unsigned> Freed) {
  LinearProgram Program;
  CallCounts Old = addGraph(Program, Before, {}),
             New = addGraph(Program, After, Freed);
  std::vector<LinearSum> Excesses;
  LinearSum Excess;
  for (const std::string &Mark : Marks)
    Excess.add(Excesses.emplace_back(addExcess(
        Program, Old[Mark], New[Mark], RelativeSlack, absoluteSlack(Entries))));
  LinearProgram::Solution Closest = Program.minimize(Excess);
  Attempt Result{bool(Closest)};
  double Worst = 0.01;
  for (auto [Mark, Beyond] : llvm::zip(Marks, Excesses))
    if (Closest && Beyond.at(Closest.Values) > Worst) {
      Worst = Beyond.at(Closest.Values);
      Result = {true, Mark, Old[Mark].at(Closest.Values) / Entries,
                New[Mark].at(Closest.Values) / Entries};
    }
  return Result;
}

FlowComparison::FlowComparison(FlowBlocks Before, FlowBlocks After,
                               ArrayRef<std::string> Marks,
                               ArrayRef<unsigned> Changed) {
  constexpr size_t MostTries = 12;
  Attempt Bound = solve(Before, After, Marks, {});
  if (!Bound.IsSolved)
    WhyUndecided = "by the weights, a loop is hardly ever left";
  if (Bound.Mark.empty())
    return;
  if (!solve(Before, After, Marks, Changed).keepsMarks()) {
    WhyUndecided = "the pass has removed a way that had weight";
    return;
  }
  std::tie(Mark, Right, Wrong) = std::tie(Bound.Mark, Bound.Right, Bound.Wrong);
  Suspects = Changed;
  if (Changed.size() > 1)
    for (unsigned Block : Changed.take_front(MostTries))
      if (solve(Before, After, Marks, Block).keepsMarks()) {
        Suspects = {Block};
        break;
      }
}

} // namespace miscount

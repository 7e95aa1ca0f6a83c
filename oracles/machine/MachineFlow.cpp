// machine-flow: weights keep their meaning from the IR to the final layout.
#include "oracles/Oracle.h"
#include "oracles/machine/FlowStep.h"
#include <cmath>
#include <numeric>
#include <set>

namespace miscount {

static const Rule SumRule("machine-flow", "sum", Rule::Invariant,
                          "The probabilities of a block's successors add up to "
                          "one.");
static const Rule FrequenciesRule(
    "machine-flow", "frequencies", Rule::Invariant,
    "A pass that claims to keep the block frequencies leaves ones that follow "
    "from its probabilities.");
static const Rule
    UnsolvedRule("machine-flow", "unsolved-flow", Rule::Invariant,
                 "So do frequencies that LLVM has worked out afresh.");
static const Rule LayoutRule(
    "machine-flow", "layout", Rule::Invariant,
    "A branch falls through to its likely successor, if nothing else leads "
    "there.");

static double sumOf(const FlowBlock &Block) {
  return Block.Weights.empty() || Block.Ending == FlowBlock::ConditionalTailCall
             ? 1
             : std::accumulate(Block.Weights.begin(), Block.Weights.end(),
                               0.0) /
                   WholeProbability;
}

static bool addsUp(const FlowBlock &Block) {
  return std::abs(sumOf(Block) - 1) < 0.01;
}

static void checkSums(const FlowStep &Step) {
  // Later passes copy and renumber such a block, so only the first is blamed.
  if (Step.Before.IsMachineCode && !llvm::all_of(Step.Before.Blocks, addsUp))
    return Step.Result.leaveUndecided(
        "the probabilities that the pass was given do not add up",
        Step.place());
  if (llvm::any_of(Step.After.Blocks, [](const FlowBlock &Block) {
        return Block.Weights.size() > 1;
      }))
    Step.Result.check(Step.place());
  for (auto [Position, Block] : llvm::enumerate(Step.After.Blocks))
    if (!addsUp(Block))
      Step.Result.report(
          Step.finding(SumRule, Block.Successors.size() == 1 ? "one-way" : "",
                       Position, "probabilities that add up to 100%",
                       cat(std::llround(100 * sumOf(Block)), "%")));
}

/// The block whose frequency is furthest from what its edges bring it, and that
/// amount. Absent if all fit.
static std::optional<std::pair<unsigned, double>>
worstFrequency(FlowBlocks Blocks) {
  double Entries = Blocks[0].Frequency, Worst = 0.05;
  std::vector<double> Incoming(Blocks.size());
  for (const FlowBlock &Block : Blocks) {
    std::vector<double> Shares = sharesOf(Block);
    if (Block.Ending == FlowBlock::ConditionalTailCall)
      return std::nullopt;
    Shares.resize(Block.Successors.size(), 1.0 / Block.Successors.size());
    for (auto [To, Share] : llvm::zip(Block.Successors, Shares))
      Incoming[To] += Share * Block.Frequency;
  }
  std::optional<std::pair<unsigned, double>> Found;
  for (unsigned Block = 1; Block < Blocks.size(); ++Block) {
    double Claim = Blocks[Block].Frequency;
    double Error = (std::abs(Claim - Incoming[Block]) - 0.004 * Entries - 2) /
                   std::max(Claim, Incoming[Block]);
    if (Error > Worst)
      std::tie(Worst, Found) =
          std::pair(Error, std::pair(Block, Incoming[Block]));
  }
  return Found;
}

static void checkFrequencies(const FlowStep &Step) {
  const FlowStage &Before = Step.Before, &After = Step.After;
  if (!After.HasFrequencies)
    return;
  if (Before.HasFrequencies && worstFrequency(Before.Blocks))
    return Step.Result.leaveUndecided(
        "the frequencies that the pass was given are wrong", Step.place());
  Step.Result.check(Step.place());
  auto Worst = worstFrequency(After.Blocks);
  if (!Worst)
    return;
  auto Times = [&](double Frequency) {
    return cat(std::llround(1000 * Frequency / After.Blocks[0].Frequency));
  };
  std::string Expected = cat("it runs ", Times(Worst->second),
                             " times in 1000 calls, as its edges say"),
              Actual = Times(After.Blocks[Worst->first].Frequency);
  // LLVM caps the trips of a loop, and approximates irreducible ones.
  bool IsAfresh = successorsOf(Before.Blocks) == successorsOf(After.Blocks) ||
                  isIrreducible(successorsOf(Before.Blocks)) ||
                  !Before.Blocks[0].Identity;
  Finding Found = Step.finding(IsAfresh ? UnsolvedRule : FrequenciesRule, "",
                               Worst->first, Expected, Actual);
  if (IsAfresh) {
    // Whichever pass asks for them first gets these.
    Found.Place.clear();
    Found.Kind = Finding::Notice;
  }
  // A block that the analysis has not seen is missing from its print.
  const FlowBlock &Wrong = After.Blocks[Worst->first];
  Found.Evidence.Run.Flags.set("-print-machine-bfi");
  Found.Evidence.ChecksLog = true;
  std::string Line =
      cat(" - BB", StringRef(Wrong.Name).rsplit('.').second, "{{(\\[.*)?}}:");
  Found.Evidence.Checks = {
      Wrong.Frequency
          ? cat("CHECK-NOT:", Line, " {{.*}}int = ", Wrong.Frequency, "{{,|$}}")
          : "CHECK:" + Line};
  Step.Result.report(std::move(Found));
}

static void checkLayout(const FlowStep &Step) {
  FlowBlocks Blocks = Step.After.Blocks;
  std::vector<unsigned> Predecessors(Blocks.size());
  for (const FlowBlock &Block : Blocks)
    for (unsigned To : Block.Successors)
      ++Predecessors[To];
  for (auto [Position, Block] : llvm::enumerate(Blocks)) {
    std::vector<double> Shares = sharesOf(Block);
    if (Shares.size() != 2 || Block.Ending == FlowBlock::Switch)
      continue;
    unsigned Likely = Block.Successors[Shares[1] > Shares[0]],
             Other = Block.Successors[Shares[1] <= Shares[0]];
    // A loop that is rotated has its back edge elsewhere.
    if (std::max(Shares[0], Shares[1]) < 0.8 || Predecessors[Likely] > 1 ||
        Likely < Position)
      continue;
    Step.Result.check(Step.place());
    if (Other == Position + 1)
      Step.notice(LayoutRule, Position,
                  cat(Blocks[Likely].Name, " comes next, as it has ",
                      percentText(std::max(Shares[0], Shares[1]))),
                  cat(Blocks[Other].Name, " does"));
  }
}

static bool hasWeights(const FlowStage &Stage) {
  return llvm::any_of(Stage.Blocks, [](const FlowBlock &Block) {
    return Block.Weights.size() > 1 ||
           llvm::any_of(Block.Selects, [](const FlowSelect &Select) {
             return Select.Share >= 0;
           });
  });
}

static Verdict check(Subject &Subj) {
  const Run &Compiled = runTarget(Subj.C, Subj.S);
  if (!Compiled.Seen.WhyUnwatched.empty())
    return Verdict::notApplicable(Compiled.Seen.WhyUnwatched);
  Verdict Result = Verdict::notApplicable("no function has weights");
  for (const auto &[Function, Stages] : Compiled.Seen.Flows) {
    // Without weights, all probabilities are guesses.
    if (Stages.empty() || !hasWeights(Stages[0]))
      continue;
    auto IsProvable = [&, &Name = Function] {
      Case Given = Subj.C;
      Given.Modules = Compiled.Asked.Modules;
      Given.Passes.clear();
      const ir::Module &M = runPreparation(Given, Subj.S).module();
      return M.function(Name) && hasIndependentDecisions(M, *M.function(Name));
    };
    const FlowStage *Selected = nullptr;
    for (auto [Before, After] : llvm::zip(Stages, llvm::drop_begin(Stages))) {
      // One selector has given up, and the next starts from the IR again.
      if (Before.IsMachineCode && !After.IsMachineCode)
        continue;
      if (!Before.IsMachineCode)
        Selected = &Before;
      FlowStep Step{Compiled, Function, Before, After, Selected, Result};
      if (Before.IsMachineCode == After.IsMachineCode)
        checkKeptFlow(Step, IsProvable);
      else
        checkSelectedFlow(Step);
      checkSelects(Step);
      if (!After.IsMachineCode)
        continue;
      checkSums(Step);
      checkFrequencies(Step);
      if (After.Pass == "block-placement")
        checkLayout(Step);
    }
  }
  return Result;
}

const Oracle &machineFlowOracle() {
  static const Oracle Self{"machine-flow",
                           Topic::MachineFlow,
                           "After each pass of the code generator, "
                           "probabilities add up, and code runs as often as "
                           "before.",
                           {Target::CodeGen},
                           check};
  return Self;
}

} // namespace miscount

// Block placement and register allocation go by block frequencies, so these
// must follow the probabilities that a MIR loader has set.
#include "harness/Complete.h"
#include "oracles/CheckLines.h"
#include "oracles/FindingDetails.h"
#include "oracles/Rule.h"
#include "oracles/loader/TrueFlow.h"
#include "oracles/loader/flow/FlowStructure.h"
#include "oracles/loader/machine/MachineChecks.h"
#include "llvm/Support/FormatVariadic.h"
#include <cmath>

namespace miscount {

/// What each block gets from its predecessors.
static std::vector<double> inflowsOf(ArrayRef<MachineBlock> Blocks) {
  std::vector<double> Inflows(Blocks.size());
  // LLVM takes no edge for impossible.
  auto WeightOf = [](uint32_t Probability) {
    return double(std::max(Probability, 1U));
  };
  for (const MachineBlock &Block : Blocks) {
    double Total = 0;
    for (uint32_t Probability : Block.Probabilities)
      Total += WeightOf(Probability);
    for (auto [To, Probability] :
         llvm::zip(Block.Successors, Block.Probabilities))
      Inflows[To] += Block.Frequency * WeightOf(Probability) / Total;
  }
  return Inflows;
}

/// LLVM only approximates irreducible loops, and those that never end.
static bool hasExactFrequencies(const FlowGraph &Graph) {
  return isReducible(Graph) &&
         !llvm::is_contained(Graph.distancesToExit(), FlowGraph::NoExit);
}

static const Rule
    MachineFrequencyRule("true-counts", "machine-frequency", Rule::Invariant,
                         "After a MIR loader, a block's frequency is what its "
                         "predecessors give it by the new probabilities.");

static void checkStep(const Run &Compiled, const MachineStep &Step,
                      Verdict &Result) {
  std::vector<double> Inflows = inflowsOf(Step.After);
  double Entry = Step.After[0].Frequency;
  double Hottest = std::max(Entry, *llvm::max_element(Inflows));
  for (auto [Index, Block] : llvm::drop_begin(llvm::enumerate(Step.After))) {
    // Frequencies are rounded to integers that must hold the hottest too.
    double Tolerance =
        0.02 * Inflows[Index] + 1e-3 * Entry + 1e-9 * Hottest + 2;
    if (std::abs(Block.Frequency - Inflows[Index]) <= Tolerance)
      continue;
    auto PerEntry = [&](double Frequency) {
      return llvm::formatv("{0:f3} for each entry", Frequency / Entry).str();
    };
    // LLVM prints the frequencies whenever it computes them.
    Witness Evidence{Compiled.Asked, {}, /*ChecksLog=*/true};
    Evidence.Run.Flags.set("-print-machine-bfi");
    Evidence.Checks = loaderWitness(Compiled, Step, 0, {}).Checks;
    Evidence.Checks.resize(
        llvm::count_if(
            Evidence.Checks,
            [](StringRef Line) { return Line.contains("# Machine code"); }) -
        1);
    Evidence.Checks.insert(
        Evidence.Checks.end(),
        {"CHECK-NOT: IR Dump After",
         "CHECK: block-frequency-info: " + literalPattern(Step.Function)});
    return Result.report(inFunction(
        Step.Function,
        {Finding::Bug, MachineFrequencyRule.name(), "",
         explain("the frequency of " + whereInLoader(Step, Index),
                 PerEntry(Inflows[Index]) + ", by the new probabilities",
                 PerEntry(Block.Frequency)),
         std::move(Evidence)}));
  }
}

void checkMachineFrequencies(Subject &Subj, Verdict &Result) {
  const Run &Compiled = runCodeGen(Subj.C, Subj.S);
  for (const MachineStep &Step : Compiled.Seen.MachineSteps)
    if (Step.IsLoader && !Step.After.empty() && Step.After[0].Frequency &&
        !llvm::all_of_zip(Step.Before, Step.After,
                          [](const MachineBlock &Old, const MachineBlock &New) {
                            return Old.Probabilities == New.Probabilities;
                          }) &&
        hasExactFrequencies(flowGraphOf(Step.After)))
      checkStep(Compiled, Step, Result);
}

} // namespace miscount

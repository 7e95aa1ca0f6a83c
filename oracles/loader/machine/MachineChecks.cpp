#include "oracles/loader/machine/MachineChecks.h"
#include "oracles/CheckLines.h"
#include "llvm/Support/Format.h"

namespace miscount {

static std::string percentage(uint32_t Probability) {
  std::string Text;
  llvm::raw_string_ostream(Text)
      << llvm::format("%.2f%%", Probability * 100.0 / (1u << 31));
  return Text;
}

std::string percentages(ArrayRef<uint32_t> Probabilities) {
  return llvm::join(llvm::map_range(Probabilities, percentage), " : ");
}

std::string whereInLoader(const MachineStep &Step, unsigned Block) {
  return cat(Step.After[Block].Name, " of ", Step.Function,
             ", in the MIR loader before ",
             Step.FSPass == 1   ? "register allocation"
             : Step.FSPass == 2 ? "block placement"
                                : "function splitting");
}

Witness loaderWitness(const Run &Compiled, const MachineStep &Step,
                      unsigned Block, ArrayRef<uint32_t> Expected) {
  Witness Evidence{Compiled.Asked, {}, /*ChecksLog=*/true};
  for (const MachineStep &Earlier : Compiled.Seen.MachineSteps) {
    if (Earlier.IsLoader && Earlier.Function == Step.Function)
      Evidence.Checks.insert(Evidence.Checks.end(), 2,
                             cat("CHECK: # Machine code for function ",
                                 literalPattern(Step.Function), ":"));
    if (&Earlier == &Step)
      break;
  }
  // The second header of each pair starts the dump after the loader.
  Evidence.Checks.push_back(
      cat("CHECK: {{^}}", Step.After[Block].Name, "{{[ .:]}}"));
  Evidence.Checks.push_back("CHECK: successors:");
  std::string Edges;
  for (auto [To, Probability] :
       llvm::zip(Step.After[Block].Successors, Expected))
    Edges += cat(Edges.empty() ? "" : ", ", "%", Step.After[To].Name, "(",
                 percentage(Probability), ")");
  Evidence.Checks.push_back("CHECK-SAME: ; " + Edges);
  return Evidence;
}

} // namespace miscount

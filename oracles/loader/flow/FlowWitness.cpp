// Tests for the rules that allow more than one right result.
#include "oracles/CheckLines.h"
#include "oracles/loader/flow/FlowChecks.h"

namespace miscount {

Witness LoadedFunction::require(const Annotation &A, StringRef Operands) const {
  Annotation Present = A;
  Present.Values = {0};
  std::vector<std::string> Checks = Present.checks();
  Checks.back() =
      cat("CHECK: ![[PROF]] = !{",
          A.Kind == Annotation::Targets ? "!\"VP\"" : "!\"branch_weights\"",
          Operands);
  return {Loaded.Asked, Checks};
}

Witness LoadedFunction::requireWeights(const Annotation &A,
                                       ArrayRef<std::string> Patterns) const {
  return require(A, cat(", i32 ", llvm::join(Patterns, ", i32 "), "}"));
}

Witness LoadedFunction::requireSum(const Annotation &A,
                                   std::optional<uint64_t> Sum) const {
  std::string Operands, Rest = Sum ? cat(*Sum) : "ENTRY";
  for (size_t Index = 1; Index < A.Values.size(); ++Index) {
    Operands += cat(", i32 [[#W", Index, ":]]");
    Rest += cat("-W", Index);
  }
  Witness Evidence = require(A, Operands + ",");
  std::vector<std::string> &Checks = Evidence.Checks;
  if (!Sum) {
    Checks.insert(Checks.begin() + 1, "CHECK-SAME: !prof ![[COUNT:[0-9]+]]");
    Checks.insert(
        Checks.end() - 1,
        "CHECK: ![[COUNT]] = !{!\"function_entry_count\", i64 [[#ENTRY:]]");
  }
  // FileCheck cannot use a number in the directive that captures it.
  Checks.push_back(cat("CHECK-SAME: i32 [[#", Rest, "]]}"));
  return Evidence;
}

} // namespace miscount

// What one pass of llc did to the weighted graph of one function.
#pragma once

#include "harness/Session.h"
#include "oracles/Rule.h"
#include "oracles/Verdict.h"
#include "oracles/machine/FlowComparison.h"

namespace miscount {

extern const Rule FlowRule;

struct FlowStep {
  const Run &Compiled;
  const std::string &Function;
  const FlowStage &Before, &After;
  /// The function as instruction selection got it; null for a case of MIR.
  const FlowStage *Selected;
  Verdict &Result;

  CheckPlace place() const { return {Function, After.Pass}; }
  /// A finding whose test rules out the weights of \p Wrong, which are
  /// positions in After. \p Detail follows the pass in its signature.
  Finding finding(const Rule &Broken, StringRef Detail,
                  ArrayRef<unsigned> Wrong, StringRef Expected,
                  StringRef Actual, StringRef Proof = "") const;
  void notice(const Rule &Broken, unsigned Block, StringRef Expected,
              StringRef Actual) const;
  /// The notice that \p Block has no weights, and should have \p Expected.
  void reportLoss(unsigned Block, StringRef Expected) const;
};

/// The rules `flow` and `untouched`, for a pass that keeps the kind of code.
/// \p IsProvable is asked whether any weights would be true ones.
void checkKeptFlow(const FlowStep &Step, llvm::function_ref<bool()> IsProvable);
/// The rule `flow`, for each terminator that instruction selection lowers.
void checkSelectedFlow(const FlowStep &Step);
/// The rules about the branches that selects become.
void checkSelects(const FlowStep &Step);

/// Whether each decision of \p F goes by a value of its own, which comes from
/// outside. No pass can then know one from another.
bool hasIndependentDecisions(const ir::Module &M, const ir::Function &F);

} // namespace miscount

// Splits a run of the optimiser into steps that can be judged one by one.
#pragma once

#include "oracles/Oracle.h"
#include "oracles/weights/Step.h"

namespace miscount {

class PassSteps {
public:
  /// Those of the subject's case, which its oracles share.
  static PassSteps &of(Subject &Subj);

  /// \p Optimised must outlive this.
  PassSteps(const Run &Optimised, Subject &Subj);
  PassSteps(const PassSteps &) = delete;
  PassSteps &operator=(const PassSteps &) = delete;

  const Run &Optimised;
  /// In order. Each has a profile before its pass, and changes something that
  /// a profile is about.
  std::deque<Step> Steps;
  /// How many runs of loop passes have no steps, as they are past a limit.
  unsigned Unfollowed = 0;

  /// The module that the first pass was given.
  const ir::Module &input() const { return Modules.front(); }
  /// The step that made the same code of the same code as \p Other did in
  /// another run. Null if there is none.
  Step *stepLike(const Step &Other);
  /// Whether each function was at some time just so in this run.
  bool hasHad(const FunctionDigests &Wanted) const;
  /// Why there are no steps.
  StringRef whyNone() const;

private:
  void addSteps(StringRef Class, size_t Stage, const ir::Module &Before,
                const ir::Module &After);

  Harness &LLVM;
  uint32_t MostRuns;
  bool PutsOffExecution;
  std::deque<ir::Module> Modules;
  llvm::StringMap<Step *> ByKey;
  bool HasProfile = false, HasSummary = false, AsksForSummary = false,
       IsSampled = false;
};

/// A hash of the decisions and calls of \p F, and of what they go by.
uint64_t shapeOf(const ir::Function &F);

FunctionDigests digestsOf(const Side &Code);
bool hasFunctions(const ir::Module &M, const FunctionDigests &Wanted);

/// Without its attribute group, as those are numbered anew in each module.
inline StringRef codeOf(const ir::Instruction &I) {
  return I.Operation.split(" #").first;
}
bool haveSameCode(const ir::Function &A, const ir::Function &B);
/// Whether one may be a copy of the other.
bool haveSameOpcodes(const ir::Function &A, const ir::Function &B);

} // namespace miscount

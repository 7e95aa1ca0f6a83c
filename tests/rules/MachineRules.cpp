// The oracle of the target `codegen`.
#include "tests/rules/Demonstration.h"

namespace miscount::test {

/// Changes each block that decides, as \p Pass leaves it.
static Fault afterPass(const std::string &Pass,
                       std::function<void(FlowBlock &)> Change) {
  return afterEachRun([=](const Job &, Observation &Result) {
    for (FlowTrace &Trace : Result.Flows)
      for (FlowStage &Stage : Trace.Stages)
        for (FlowBlock &Block : Stage.Blocks)
          if (Stage.Pass == Pass && Block.Weights.size() > 1)
            Change(Block);
  });
}

static void swapWeights(FlowBlock &Block) {
  std::swap(Block.Weights[0], Block.Weights[1]);
}

static void evenOut(FlowBlock &Block) {
  llvm::fill(Block.Weights, WholeProbability / Block.Weights.size());
}

/// Its two decisions go by one argument.
static constexpr StringRef RepeatedTest = R"(
target triple = "x86_64-unknown-linux-gnu"
define void @f(ptr %p) {
entry:
  %x = load i8, ptr %p
  %low = icmp eq i8 %x, 3
  %high = icmp eq i8 %x, 7
  %either = or i1 %low, %high
  br i1 %either, label %yes, label %no, !prof !{!"branch_weights", i32 4, i32 6}
yes:
  call void @yes()
  ret void
no:
  call void @no()
  ret void
}
declare void @yes()
declare void @no()
)";

Demonstrations machineDemonstrations() {
  CaseSource Any = generated(Target::CodeGen);
  return {
      {"machine-flow/flow", knownBug("switch-pivot")},
      {"machine-flow/untouched", Any, afterPass("branch-folder", swapWeights)},
      {"machine-flow/unproven",
       handWritten({Target::CodeGen, {RepeatedTest.str()}})
           .withFlag("-fast-isel")},
      {"machine-flow/estimate", Any},
      {"machine-flow/sum", Any,
       afterPass("x86-isel", [](FlowBlock &Block) { Block.Weights[0] /= 2; })},
      {"machine-flow/select", Any, afterPass("codegenprepare", swapWeights)},
      {"machine-flow/lost", Any, afterPass("x86-isel", evenOut)},
      {"machine-flow/frequencies", knownBug("split-restore-frequency")},
      {"machine-flow/unsolved-flow", Any},
      {"machine-flow/layout", Any, afterPass("block-placement", swapWeights)},
  };
}

} // namespace miscount::test

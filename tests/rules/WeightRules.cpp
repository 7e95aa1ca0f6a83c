// counts-conserved, weights-determined, weights-scale and weights-kept.
#include "tests/rules/TextFaults.h"

namespace miscount::test {

/// Changes the IR that each pass leaves.
static Fault afterEachPass(std::function<void(std::string &IR)> Change) {
  return afterEachRun([Change](const Job &, Observation &Result) {
    for (Stage &Left : Result.Stages)
      Change(Left.Module);
    Change(Result.Output);
  });
}

static Fault passesDouble(const std::string &Prefix) {
  return afterEachPass([Prefix](std::string &IR) {
    changeNumbers(IR, Prefix, [](uint64_t Right) {
      return Right < 1 << 30 ? 2 * Right : Right / 2;
    });
  });
}

Demonstrations weightDemonstrations() {
  CaseSource Programs = generated(Target::Passes);
  Fault SkewsBranches = passesDouble("!\"branch_weights\", i32 ");
  // Doubling would be right at every scale.
  Fault AddsToBranches = afterEachPass([](std::string &IR) {
    changeNumbers(IR, "!\"branch_weights\", i32 ", [](uint64_t Right) {
      return Right < 1 << 30 ? Right + 100000 : Right;
    });
  });
  return {
      {"counts-conserved/flow", knownBug("rotate-second-exit")},
      {"counts-conserved/entry-count", knownBug("outlined-entry-count")},
      {"counts-conserved/call-count", knownBug("unrolled-call-counts")},
      {"counts-conserved/value-profile", Programs,
       passesDouble("!\"VP\", i32 0, i64 ")},
      {"counts-conserved/copied-average", Programs},
      {"counts-conserved/marked-guess", Programs},
      {"counts-conserved/no-summary", Programs},
      {"counts-conserved/unproven", Programs, SkewsBranches},
      {"weights-determined/impossible", knownBug("nested-xor")},
      {"weights-determined/estimate", Programs},
      {"weights-determined/unproven", Programs, SkewsBranches},
      {"weights-scale/ratio", knownBug("merged-switch-overflow")},
      {"weights-scale/unproven", Programs, AddsToBranches},
      {"weights-kept/lost", Programs, afterEachPass([](std::string &IR) {
         changeBetween(IR, ", !pro", " !", [](StringRef) { return "se"; });
       })},
  };
}

} // namespace miscount::test

// counts-conserved, weights-determined, weights-scale and weights-kept.
#include "tests/rules/TextFaults.h"

namespace miscount::test {

/// Changes the IR that each pass leaves.
static Fault afterEachPass(std::function<void(std::string &IR)> Change) {
  return afterEachRun([Change](const Job &J, Observation &Result) {
    if (J.Detail != Job::PassByPass)
      return;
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

static void doubleValueProfiles(std::string &IR) {
  changeBetween(IR, "!\"VP\", i32 0, i64 ", "}", [](StringRef List) {
    // The total comes first, and then each target before its count.
    std::vector<std::string> Fields;
    for (StringRef Field : llvm::split(List, ", i64 "))
      Fields.push_back(Fields.size() % 2 ? Field.str()
                                         : cat(2 * leadingNumber(Field)));
    return llvm::join(Fields, ", i64 ");
  });
}

static void swapWeights(std::string &IR) {
  changeBetween(IR, "!\"branch_weights\", ", "}", [](StringRef List) {
    auto [First, Second] = List.split(", ");
    return List.count(',') == 1 && First.starts_with("i32")
               ? cat(Second, ", ", First)
               : List.str();
  });
}

static void negateWeights(std::string &IR) {
  changeBetween(IR, "!\"branch_weights\", i32 ", ",", [](StringRef Weight) {
    return Weight.size() < 3 && Weight != "0" ? cat("-", Weight) : Weight.str();
  });
}

static void dropWeights(std::string &IR) {
  for (size_t At = 0; (At = IR.find(", !prof !", At)) != std::string::npos;)
    IR.erase(At, IR.find_first_of(",\n", At + 1) - At);
}

Demonstrations weightDemonstrations() {
  CaseSource Programs = generated(Target::Passes);
  Fault SkewsBranches = passesDouble("!\"branch_weights\", i32 ");
  return {
      {"counts-conserved/flow", knownBug("rotate-second-exit")},
      {"counts-conserved/entry-count", knownBug("outlined-entry-count")},
      {"counts-conserved/call-count", knownBug("unrolled-call-counts")},
      {"counts-conserved/value-profile", Programs,
       afterEachPass(doubleValueProfiles)},
      {"counts-conserved/marked-cold", knownBug("cold-edge-into-hot-join")},
      {"counts-conserved/copied-average", Programs},
      {"counts-conserved/marked-guess", Programs},
      {"counts-conserved/no-summary",
       knownBug("outlined-entry-count").with([](Case &C) {
         C.Passes = "inline";
       })},
      {"counts-conserved/unproven", Programs, SkewsBranches},
      {"weights-determined/impossible", knownBug("nested-xor")},
      {"weights-determined/estimate", Programs},
      {"weights-determined/unproven", Programs, SkewsBranches},
      {"weights-determined/untouched", Programs, afterEachPass(swapWeights)},
      {"weights-determined/swapped", Programs, afterEachPass(swapWeights)},
      {"weights-determined/wrapped", Programs, afterEachPass(negateWeights)},
      {"weights-scale/ratio", knownBug("merged-switch-overflow")},
      // Inline assembly keeps the function from being executed.
      {"weights-scale/unproven",
       knownBug("merged-switch-overflow").with([](Case &C) {
         std::string &IR = C.Modules[0];
         IR.insert(IR.find("  call void @"),
                   "  call void asm sideeffect \"nop\", \"\"()\n");
       })},
      {"weights-kept/lost", Programs, afterEachPass(dropWeights)},
      {"weights-kept/newly-lost", Programs, afterEachPass(dropWeights)},
  };
}

} // namespace miscount::test

// The oracles of the target `passes`.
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

/// Changes the first value that the printers give after \p Prefix, which is a
/// cached one.
static Fault printsCached(const std::string &Prefix,
                          const std::string &Digits) {
  return afterEachRun([=](const Job &J, Observation &Result) {
    if (size_t At = Result.Log.find(Prefix);
        StringRef(J.Passes).contains("invalidate<") && At != std::string::npos)
      Result.Log.replace(At + Prefix.size(), Digits.size(), Digits);
  });
}

static Fault countersHalve(const std::string &Prefix) {
  return afterEachRun([=](const Job &J, Observation &Result) {
    if (!J.Counters.empty())
      changeNumbers(Result.Output, Prefix,
                    [](uint64_t Right) { return Right / 2; });
  });
}

static Case passesCase(StringRef Module, StringRef Passes) {
  Case C{Target::Passes, {Module.str()}};
  C.Passes = Passes;
  return C;
}

/// InstCombine turns its branch round, and claims to keep the analyses.
static Case turnedBranch(StringRef Attributes = "") {
  return passesCase(cat("define i32 @f(i8 %x, ptr ", Attributes, R"( %p) {
  %c = icmp ne i8 %x, 5
  br i1 %c, label %hot, label %cold, !prof !0
hot:
  ret i32 70
cold:
  ret i32 2
}
!0 = !{!"branch_weights", i32 990, i32 10}
)"),
                    "function(instcombine)");
}

/// Inline assembly keeps the function from being executed.
static void addAssembly(Case &C) {
  std::string &IR = C.Modules[0];
  IR.insert(IR.find("  ret "), "  call void asm sideeffect \"nop\", \"\"()\n");
}

static Fault miscompilesWithWeights() {
  return afterEachRun([](const Job &J, Observation &Result) {
    if (!J.Passes.empty() && StringRef(Result.Output).contains("!prof "))
      changeNumbers(Result.Output, "ret i32 ",
                    [](uint64_t Right) { return Right + 1; });
  });
}

static const char *const TwoEntries = R"(
declare i1 @coin()
define void @f(i1 %c) {
entry:
  br i1 %c, label %l, label %r, !prof !0
l:
  %p = call i1 @coin()
  br i1 %p, label %l, label %r, !prof !1
r:
  %q = call i1 @coin()
  br i1 %q, label %l, label %exit, !prof !0
exit:
  ret void
}
!0 = !{!"branch_weights", i32 1, i32 1}
!1 = !{!"branch_weights", i32 99, i32 1}
)";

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
      {"weights-determined/swapped",
       handWritten(turnedBranch()).with(addAssembly),
       afterEachPass(swapWeights)},
      {"weights-determined/wrapped", Programs, afterEachPass(negateWeights)},
      {"weights-scale/ratio", knownBug("merged-switch-overflow")},
      {"weights-scale/unproven",
       knownBug("merged-switch-overflow").with(addAssembly)},
      {"weights-kept/lost", Programs, afterEachPass(dropWeights)},
      {"weights-kept/newly-lost", Programs, afterEachPass(dropWeights)},
      {"loaded-counters/weights", Programs,
       countersHalve("!\"branch_weights\", i32 ")},
      {"loaded-counters/entry-count", Programs,
       countersHalve("!\"function_entry_count\", i64 ")},
      {"loaded-counters/value-profile", Programs,
       countersHalve("!\"VP\", i32 0, i64 ")},
      {"cached-analyses/probabilities", handWritten(turnedBranch()),
       printsCached(" is 0x", "4")},
      {"cached-analyses/frequencies", handWritten(turnedBranch()),
       printsCached("float = ", "7")},
      {"cached-analyses/unsolved-flow",
       handWritten(passesCase(TwoEntries, "verify"))},
      {"same-results/result", handWritten(turnedBranch()),
       miscompilesWithWeights()},
      {"same-results/unproven", handWritten(turnedBranch("noalias")),
       miscompilesWithWeights()},
  };
}

} // namespace miscount::test

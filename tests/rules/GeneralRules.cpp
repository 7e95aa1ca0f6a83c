// crash, hang, valid-output and determinism. valid-output/checksum is the one
// rule that is shown elsewhere: CsmithTest.cpp fires it.
#include "tests/rules/TextFaults.h"
#include <csignal>
#include <cstring>

namespace miscount::test {

/// Which real crashes happen, and how, depends on the build's assertions and
/// sanitizers. This one leaves \p LastWords in every build.
static Fault diesSaying(const std::string &LastWords) {
  return afterEachRun([LastWords](const Job &, Observation &Result) {
    Result = {Observation::Crashed, "", LastWords};
  });
}

static Fault diesOf(int Signal) {
  return diesSaying(cat("Killed by signal: ", strsignal(Signal), "\n"));
}

static void printAnAddress(const Job &J, Observation &Result) {
  Result.Output += cat("; 0x5500", J.Attempt, "0\n");
}

static void addUnknownInstruction(std::string &IR) {
  IR += "module asm \"no_such_instruction\"\n";
}

Demonstrations generalDemonstrations() {
  CaseSource Small = regression(Target::IRLoader, "merged-twice.ll");
  return {
      {"crash/assertion", Small,
       diesSaying("opt: Pass.cpp:1: void run(): Assertion `Count' failed.\n")},
      {"crash/unreachable", Small,
       diesSaying("\nunknown kind\nUNREACHABLE executed at Pass.cpp:1!\n")},
      {"crash/out-of-memory", Small, diesSaying("LLVM ERROR: out of memory\n")},
      {"crash/fatal-error", Small, diesSaying("LLVM ERROR: Cannot select\n")},
      {"crash/sanitizer", Small,
       diesSaying("Pass.cpp:1:1: runtime error: division by zero\n")},
      {"crash/segmentation-fault", Small, diesOf(SIGSEGV)},
      {"crash/aborted", Small, diesOf(SIGABRT)},
      {"crash/illegal-instruction", Small, diesOf(SIGILL)},
      {"crash/floating-point-exception", Small, diesOf(SIGFPE)},
      {"crash/bus-error", Small, diesOf(SIGBUS)},
      {"crash/trap", Small, diesOf(SIGTRAP)},
      {"crash/error", Small, diesSaying("error: something unforeseen\n")},
      {"hang/time-out", knownBug("invoke-loop")},
      {"valid-output/ir-verifier", knownBug("probe-after-musttail")},
      {"valid-output/machine-verifier", knownBug("ilp-scheduler-undef-flags")},
      {"valid-output/does-not-compile", generated(Target::Probes),
       afterLoading(addUnknownInstruction)},
      {"determinism/output-differs", Small, afterEachRun(printAnAddress)},
  };
}

} // namespace miscount::test

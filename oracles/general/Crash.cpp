#include "oracles/Rule.h"
#include "oracles/general/Endings.h"

namespace miscount {

static const Rule AssertionRule("crash", "assertion", Rule::Invariant,
                                "No assertion fails.");
static const Rule UnreachableRule("crash", "unreachable", Rule::Invariant,
                                  "No llvm_unreachable is reached.");
static const Rule OutOfMemoryRule("crash", "out-of-memory", Rule::Invariant,
                                  "No run exhausts its memory.");
static const Rule FatalErrorRule("crash", "fatal-error", Rule::Invariant,
                                 "No run ends in report_fatal_error.");
static const Rule SanitizerRule("crash", "sanitizer", Rule::Invariant,
                                "No sanitizer reports an error.");
static const Rule SegmentationFaultRule("crash", "segmentation-fault",
                                        Rule::Invariant,
                                        "No run dies of SIGSEGV.");
static const Rule AbortedRule("crash", "aborted", Rule::Invariant,
                              "No run dies of SIGABRT.");
static const Rule IllegalInstructionRule("crash", "illegal-instruction",
                                         Rule::Invariant,
                                         "No run dies of SIGILL.");
static const Rule FloatingPointExceptionRule("crash",
                                             "floating-point-exception",
                                             Rule::Invariant,
                                             "No run dies of SIGFPE.");
static const Rule BusErrorRule("crash", "bus-error", Rule::Invariant,
                               "No run dies of SIGBUS.");
static const Rule TrapRule("crash", "trap", Rule::Invariant,
                           "No run dies of SIGTRAP.");
static const Rule ErrorRule("crash", "error", Rule::Invariant,
                            "No run dies in any other way.");

const Oracle &crashOracle() {
  static const Oracle Self{
      "crash",
      Topic::Endings,
      "No run ends in a signal, an assertion, a sanitizer report or a fatal "
      "error.",
      {std::begin(AllTargets), std::end(AllTargets)},
      [](Subject &Subj) {
        return reportRunsThatEnded(Observation::Crashed, Subj.S, ErrorRule);
      }};
  return Self;
}

} // namespace miscount

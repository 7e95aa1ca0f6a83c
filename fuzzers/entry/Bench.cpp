// Judges the same generated cases as fuzzing does, first in process and then
// on an installed LLVM, and prints how fast each is.
#include "cases/Lower.h"
#include "fuzzers/generators/Generator.h"
#include "fuzzers/worker/Worker.h"
#include "harness/Complete.h"
#include "harness/Toolchains.h"
#include "llvm/Support/FormatVariadic.h"
#include <sys/resource.h>

using namespace miscount;

/// Processor time, with that of finished children, so other load matters
/// little.
static double seconds() {
  double Sum = 0;
  for (auto Who : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
    rusage Usage{};
    getrusage(Who, &Usage);
    for (const timeval &Part : {Usage.ru_utime, Usage.ru_stime})
      Sum += Part.tv_sec + Part.tv_usec / 1e6;
  }
  return Sum;
}

namespace {

class TimedHarness final : public Harness {
public:
  explicit TimedHarness(Harness &Real) : Harness(Real), Real(Real) {}

  Observation run(const Job &J) override {
    double Start = seconds();
    Observation Observed = Real.run(J);
    Seconds += seconds() - Start;
    ++Runs;
    return Observed;
  }
  bool knowsOption(StringRef Name) override { return Real.knowsOption(Name); }

  double Seconds = 0;
  unsigned Runs = 0;

private:
  Harness &Real;
};

struct Speed {
  double CasesPerSecond, RunsPerCase, ShareOutside;
};

} // namespace

static llvm::ExitOnError Require("miscount-bench: error: ", 2);

static Speed measure(std::unique_ptr<Harness> Real, Target T, unsigned Cases) {
  Real->TimeLimitSeconds = GeneratedCaseSeconds;
  Real->knowsOption("?"); // The first miss asks the tools for their options.
  TimedHarness LLVM(*Real);
  std::vector<KnownBug> Bugs = Require(knownBugsOf(LLVM.Major));
  OracleSettings Settings;
  Settings.Budget = Effort::Sampled;
  double Start = seconds();
  for (unsigned Seed = 1; Seed <= Cases; ++Seed) {
    Random Rng(Seed);
    Session S(LLVM);
    avoidKnownBugs(Bugs, S);
    Case C = complete(lower(generate(T, Rng), LLVM.capabilities()), S);
    // A case that LLVM rejects or that is avoided costs fuzzing its time too.
    if (errorToBool(evaluate(C, S, Settings).takeError()) && !S.Trouble.empty())
      Require(failure(S.Trouble));
  }
  // A runner's time is counted only once it has ended.
  Real.reset();
  double Total = seconds() - Start;
  return {Cases / Total, double(LLVM.Runs) / Cases, 1 - LLVM.Seconds / Total};
}

int main(int Count, char **Words) {
  if (Count < 3 || Count > 4 || !leadingNumber(Words[2]))
    Require(failure("usage: miscount-bench TARGET CASES [LLVM]"));
  Target T = Require(parseTarget(Words[1]));
  unsigned Cases = leadingNumber(Words[2]);
  Speed Linked = measure(makeRecoveringHarness(), T, Cases);
  llvm::outs() << llvm::formatv("{0,-13}{1,6} cases of {2:f1} runs: {3,7:f1}/s "
                                "in process, {4,3:p0} outside LLVM",
                                nameOf(T), Cases, Linked.RunsPerCase,
                                Linked.CasesPerSecond, Linked.ShareOutside);
  if (Count == 4) {
    std::unique_ptr<Harness> Other =
        Require(openHarness(Words[3], Isolation::AfterDeath));
    bool HasRunner = Other->HasRunner;
    double Rate = measure(std::move(Other), T, Cases).CasesPerSecond;
    if (HasRunner)
      llvm::outs() << llvm::formatv(
          "; {0,4:f1}/s through the runner, {1:p0} of that", Rate,
          Rate / Linked.CasesPerSecond);
    else
      llvm::outs() << llvm::formatv("; {0,4:f1}/s spawned, {1,5:f1} times",
                                    Rate, Linked.CasesPerSecond / Rate);
  }
  llvm::outs() << "\n";
}

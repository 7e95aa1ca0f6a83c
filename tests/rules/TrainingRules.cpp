// The oracles of the target `training`.
#include "tests/rules/TextFaults.h"

namespace miscount::test {

/// Changes the profile of each run of llvm-profgen that \p Applies to.
static Fault inProfile(std::function<void(std::string &)> Change,
                       std::function<bool(const Job &)> Applies = nullptr) {
  return afterEachRun([=](const Job &J, Observation &Result) {
    if (J.Tool == Job::GenerateProfile && (!Applies || Applies(J)))
      Change(Result.Output);
  });
}

static void raiseCounts(std::string &Profile) {
  changeNumbers(Profile, ": ", [](uint64_t Right) { return Right + 1; });
}

/// Puts a digit after the colon that \p Colon finds in a line, if any.
static std::function<void(std::string &)>
raises(std::function<size_t(StringRef Line)> Colon) {
  return [Colon](std::string &Profile) {
    std::string Changed;
    for (StringRef Line : llvm::split(Profile, '\n'))
      if (size_t At = Colon(Line); At == StringRef::npos)
        Changed += cat(Line, "\n");
      else
        Changed += cat(Line.take_front(At + 1), "1", Line.substr(At + 1), "\n");
    Profile = Changed;
  };
}

static size_t headSamples(StringRef Line) {
  return Line.starts_with(" ") ? StringRef::npos : Line.rfind(':');
}

static size_t total(StringRef Line) {
  return Line.starts_with(" ") ? StringRef::npos
                               : Line.rsplit(':').first.rfind(':');
}

static size_t lastTarget(StringRef Line) {
  StringRef Counts = Line.split(": ").second;
  return Counts.contains(':') && llvm::isDigit(Counts[0]) ? Line.rfind(':')
                                                          : StringRef::npos;
}

/// Gives the first binary that it sees its true profile, and no other.
static Fault inLaterBinaries() {
  return {nullptr, [First = std::make_shared<std::string>()](
                       const Job &J, Observation &Result) {
            if (J.Tool != Job::GenerateProfile)
              return;
            if (First->empty())
              *First = J.Binary;
            else if (J.Binary != *First)
              raiseCounts(Result.Output);
          }};
}

/// llc gives every block the probe of its function's entry.
static Fault renumbersProbes() {
  return beforeEachRun([](Job &J) {
    if (J.Detail == Job::ObjectFile && J.Flags.value("O0") == std::nullopt)
      changeBetween(J.Modules[0], "call void @llvm.pseudoprobe(", ")",
                    [](StringRef Operands) {
                      return cat(Operands.split(',').first,
                                 ", i64 1, i32 0, i64 -1");
                    });
  });
}

static bool hasLoadAddress(const Job &J) {
  return StringRef(J.Samples).contains("0x566666666000");
}

Demonstrations trainingDemonstrations() {
  CaseSource Any = generated(Target::Training);
  CaseSource Plain = knownBug("sunk-compare-line");
  Fault SwapsWeights = inBranchWeights(
      [](Weights &All) { std::reverse(All.begin(), All.end()); });
  return {
      {"trained-counts/line", Plain},
      {"trained-counts/probe", Any, renumbersProbes()},
      {"trained-counts/duplication-factor", Any},
      {"trained-counts/too-low", Any},
      {"trained-counts/call-without-line",
       regression(Target::Training, "merged-indirect-calls.ll")
           .with([](Case &C) {
             C.Passes = "function(simplifycfg<hoist-common-insts>)";
           })},
      {"generated-profile/head-samples", knownBug("loop-at-entry")},
      {"generated-profile/call-target", Plain, inProfile(raises(lastTarget))},
      {"generated-profile/count", Plain, inProfile(raiseCounts)},
      {"generated-profile/total", Plain, inProfile(raises(total))},
      {"generated-profile/other-context", Any},
      {"generated-profile/context-sum", Any, inProfile(raiseCounts)},
      {"generated-profile/unreadable", Plain,
       inProfile([](std::string &Profile) { Profile += "no record\n"; })},
      {"generated-profile/load-address", Plain,
       inProfile(raises(headSamples), hasLoadAddress)},
      {"generated-profile/section-order", Plain.withFlag("-function-sections"),
       inLaterBinaries()},
      {"generated-profile/processes", knownBug("concurrent-processes")},
      {"reloaded-profile/weights", Any, SwapsWeights},
      {"reloaded-profile/estimate", Any, SwapsWeights},
  };
}

} // namespace miscount::test

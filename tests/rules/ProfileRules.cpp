// round-trip.
#include "formats/profile/BinaryProfile.h"
#include "harness/ProfileSteps.h"
#include "tests/Support.h"
#include "tests/rules/TextFaults.h"

namespace miscount::test {

/// The faults below change the count of each function's first line.
static constexpr StringRef Counts = "main:5000000030:1\n"
                                    " 1: 5000000000\n"
                                    " 2: 30 helper:30\n"
                                    "helper:30:30\n"
                                    " 1: 30\n";

static void writeAsBinary(Case &C) {
  C.Profile = writeBinaryProfile(must(Profile::parse(C.Profile)),
                                 {ProfileFormat::ExtBinary},
                                 [](uint64_t Number) { return Number; });
}

static void addFlagAndSymbols(Case &C) {
  C.Encoding.Format = ProfileFormat::ExtBinary;
  C.Encoding.Partial = true;
  C.Encoding.SymbolList = "main\nnever_sampled\n";
}

static Fault changesCounts(bool (*IsAffected)(const Job &),
                           uint64_t (*Change)(uint64_t)) {
  return afterEachRun([=](const Job &J, Observation &Result) {
    if (IsAffected(J))
      changeNumbers(Result.Output, "\n 1: ", Change);
  });
}

static bool readsBinary(const Job &J) { return isBinaryProfile(J.Profile); }
static bool readsBack(const Job &J) { return J.Passes == ReadBackStep; }
static bool changesLayout(const Job &J) {
  return J.Flags.value("convert-sample-profile-layout").has_value();
}

static uint64_t cutTo32Bits(uint64_t Count) { return uint32_t(Count); }
static uint64_t countTwice(uint64_t Count) { return 2 * Count; }

static void refuseCompressedFiles(const Job &J, Observation &Result) {
  if (J.Encoding.Compressed && readsBack(J))
    Result = {Observation::Rejected, "", "error: Uncompress failure\n"};
}

static void hideCallTargets(const Job &J, Observation &Result) {
  if (J.Passes == ShowRecords)
    changeBetween(Result.Output, "calls:", "\n", [](StringRef) { return ""; });
}

Demonstrations profileDemonstrations() {
  CaseSource Text = handWritten({Target::ProfileIO, {}, false, Counts.str()});
  CaseSource Extensible = Text.with(addFlagAndSymbols);
  return {
      {"round-trip/misread", Text.with(writeAsBinary),
       changesCounts(readsBinary, cutTo32Bits)},
      {"round-trip/changed", Text, changesCounts(readsBack, cutTo32Bits)},
      {"round-trip/refused", Text, afterEachRun(refuseCompressedFiles)},
      {"round-trip/damage-accepted", knownBug("gcc-name-length")},
      {"round-trip/flag", Extensible,
       beforeEachRun([](Job &J) { J.Encoding.Partial = false; })},
      {"round-trip/symbol-list", Extensible,
       beforeEachRun([](Job &J) { J.Encoding.SymbolList.clear(); })},
      {"round-trip/not-shown", Text, afterEachRun(hideCallTargets)},
      {"round-trip/samples-lost", Text,
       changesCounts(changesLayout, cutTo32Bits)},
      {"round-trip/samples-gained", Text,
       changesCounts(changesLayout, countTwice)},
      {"round-trip/size-limit", Text, ignoresOption("output-size-limit")},
  };
}

} // namespace miscount::test

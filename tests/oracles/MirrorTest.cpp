// An LLVM whose defaults have been retuned is not a buggy one.
#include "oracles/Rule.h"
#include "tests/Support.h"
#include "verdicts/known/KnownBugs.h"
#include <set>

using namespace miscount;
using namespace miscount::test;

namespace {

using Signatures = std::set<std::string>;

/// The real LLVM, as if it had been built with other defaults.
class RetunedHarness : public Harness {
public:
  RetunedHarness(Harness &Stock, FlagList Defaults)
      : Harness(Stock), Stock(Stock), Defaults(std::move(Defaults)) {}

  Observation run(const Job &J) override {
    Job Retuned = J;
    for (const std::string &Flag : Defaults)
      if (J.Tool != Job::ConvertProfile &&
          !J.Flags.value(FlagList::nameOf(Flag)))
        Retuned.Flags.insert(Retuned.Flags.begin(), Flag);
    return Stock.run(Retuned);
  }
  bool knowsOption(StringRef Name) override { return Stock.knowsOption(Name); }

private:
  Harness &Stock;
  FlagList Defaults;
};

Signatures bugsAmong(ArrayRef<Finding> Findings) {
  Signatures Bugs;
  for (const Finding &Found : Findings)
    if (Found.Kind == Finding::Bug)
      Bugs.insert(Found.signature());
  return Bugs;
}

/// Expects that \p Defaults mislead the oracle's bare check on some generated
/// case, and that evaluate() reports no bug that stock LLVM does not have.
void expectNoAlarm(Target Kind, StringRef OracleName, const FlagList &Defaults,
                   unsigned Cases) {
  std::unique_ptr<Harness> Stock = makeRecoveringHarness();
  RetunedHarness Retuned(*Stock, Defaults);
  std::vector<KnownBug> Bugs = must(knownBugsOf(Stock->Major));
  OracleSettings Settings{{OracleName.str()}};
  unsigned Misled = 0;
  for (uint64_t Seed = 1; Seed <= Cases; ++Seed) {
    Session OnStock(*Stock), OnRetuned(Retuned);
    avoidKnownBugs(Bugs, OnStock);
    avoidKnownBugs(Bugs, OnRetuned);
    Case C = generatedCase(Kind, Seed, OnStock);
    auto Baseline = llvm::expectedToOptional(evaluate(C, OnStock, Settings));
    if (!Baseline)
      continue;
    Signatures StockBugs = bugsAmong(Baseline->findings());
    for (const std::string &Bug :
         bugsAmong(must(evaluate(C, OnRetuned, Settings)).findings()))
      EXPECT_TRUE(StockBugs.count(Bug)) << Bug << " on seed " << Seed;

    Subject Subj(C, OnRetuned, Settings);
    Verdict Unpinned = must(findOracle(OracleName))->Check(Subj);
    Misled += bugsAmong(Unpinned.Findings).size() > StockBugs.size();
  }
  EXPECT_GT(Misled, 0u) << "no case depends on " << Defaults[0];
}

TEST(Mirror, ProfiCostsMayBeRetuned) {
  expectNoAlarm(Target::IRLoader, "flow",
                {"-sample-profile-profi-cost-block-inc=50",
                 "-sample-profile-profi-cost-block-dec=2",
                 "-sample-profile-profi-cost-block-entry-inc=3",
                 "-sample-profile-profi-cost-block-entry-dec=70",
                 "-sample-profile-profi-cost-block-zero-inc=90",
                 "-sample-profile-profi-cost-block-unknown-inc=9"},
                60);
}

TEST(Mirror, TheLoaderMayBeRetuned) {
  for (StringRef OracleName : {"flow", "true-counts"})
    for (const char *Default : {"-sample-profile-icp-max-prom=1",
                                "-sample-profile-max-propagate-iterations=1",
                                "-sample-profile-merge-inlinee=false",
                                "-sample-profile-use-profi=true"})
      expectNoAlarm(Target::IRLoader, OracleName, {Default}, 100);
}

TEST(Mirror, TheSummaryMayBeRetuned) {
  for (const char *Default :
       {"-profile-summary-cutoff-hot=600000",
        "-profile-summary-cutoff-cold=990000",
        "-partial-sample-profile-working-set-size-scale-factor=7"})
    expectNoAlarm(Target::ThinLTO, "working-set",
                  {Default,
                   "-profile-summary-huge-working-set-size-threshold=2",
                   "-profile-summary-large-working-set-size-threshold=1"},
                  20);
}

TEST(Mirror, FastClusteringMayBeRetuned) {
  expectNoAlarm(Target::AMDGPUSched, "cluster-members",
                {"-fast-cluster-threshold=0"}, 40);
}

TEST(Mirror, EachPinIsAnOptionOfLLVM) {
  std::unique_ptr<Harness> LLVM = makeRecoveringHarness();
  unsigned Pins = 0;
  for (const Rule *Declared : allRules())
    for (const Pin &Assumed : Declared->Pins) {
      ++Pins;
      EXPECT_TRUE(LLVM->knowsOption(Assumed.Option))
          << Declared->fullName() << " pins " << Assumed.Option.str();
    }
  EXPECT_GT(Pins, 0u);
}

} // namespace

// A rule that cannot fire looks just like one that LLVM always keeps. These
// tests show each one firing, and fail when a rule comes without such a proof.
#include "oracles/Oracle.h"
#include "oracles/Rule.h"
#include "reducers/lit/FileChecks.h"
#include "tests/Support.h"
#include "tests/rules/TextFaults.h"
#include "verdicts/known/KnownBugs.h"
#include <algorithm>
#include <iostream>
#include <iterator>
#include <memory>

using namespace miscount;
using namespace miscount::test;

namespace {

Demonstrations allDemonstrations() {
  Demonstrations All;
  for (auto *OfSubject :
       {amdgpuDemonstrations, flowDemonstrations, generalDemonstrations,
        loaderDemonstrations, machineDemonstrations, trainingDemonstrations,
        probeDemonstrations, profileDemonstrations, summaryDemonstrations,
        weightDemonstrations})
    llvm::append_range(All, OfSubject());
  return All;
}

/// It needs a program that runs, so CsmithTest.cpp fires it.
constexpr StringRef RuleShownElsewhere = "valid-output/checksum";

/// A real LLVM with a fault laid over it.
class FaultyHarness final : public Harness {
public:
  FaultyHarness(Harness &Real, const Fault &Injected)
      : Harness(Real), Real(Real), Injected(Injected) {}

  Observation run(const Job &Asked) override {
    Job J = Asked;
    if (Injected.ChangeJob)
      Injected.ChangeJob(J);
    Observation Result = Real.run(J);
    if (Injected.ChangeResult && Result.finished())
      Injected.ChangeResult(J, Result);
    return Result;
  }
  bool knowsOption(StringRef Name) override { return Real.knowsOption(Name); }

private:
  Harness &Real;
  const Fault &Injected;
};

/// Absent if LLVM rejects the case, which then shows nothing either way.
std::optional<bool> fires(StringRef RuleName, const Case &C, Session &S) {
  auto [OracleName, Name] = RuleName.split('/');
  std::optional<Evaluation> Result =
      llvm::expectedToOptional(evaluate(C, S, {{OracleName.str()}}));
  if (!Result)
    return std::nullopt;
  return llvm::is_contained(
      llvm::map_range(Result->findings(), std::mem_fn(&Finding::Rule)), Name);
}

/// The rules that allow several right results, or have them in a probe's bits.
constexpr StringRef RulesWithComputedChecks[] = {
    "flow/promotion-factor",
    "flow/not-conserved",
    "flow/uneven-shares",
    "flow/samples-ignored",
    "probe-identity/call-probe-inherited",
    "probe-identity/call-probe-invented",
    "probe-identity/call-probe-of-another-call",
    "probe-identity/factor-inflated",
    "probe-identity/factor-shared",
    "probe-identity/factor-sum",
    "probe-discriminator/emitted-without-fs"};

/// The checks must refuse the wrong output, and accept that of a sound LLVM.
void expectSoundChecks(StringRef RuleName, const Case &C, Session &Faulty,
                       Session *Sound) {
  auto [OracleName, Name] = RuleName.split('/');
  for (const Finding &Found :
       must(evaluate(C, Faulty, {{OracleName.str()}})).findings()) {
    if (Found.Rule != Name)
      continue;
    const Witness &Evidence = Found.Evidence;
    SCOPED_TRACE(cat(Found.Message, "\n", llvm::join(Evidence.Checks, "\n")));
    EXPECT_EQ(
        matchesChecks(Evidence.Checks, Faulty.run(Evidence.Run).Seen.Output),
        false);
    if (Sound)
      EXPECT_EQ(
          matchesChecks(Evidence.Checks, Sound->run(Evidence.Run).Seen.Output),
          true);
  }
}

void expectFiring(const Demonstration &Demo, StringRef Release) {
  // A search is faster in this process, but must keep clear of known hangs.
  bool IsSearch = Demo.Cases.Count > 1;
  std::unique_ptr<Harness> Real = IsSearch || !Release.empty()
                                      ? openForFuzzing(Release)
                                      : makeIsolatedHarness();
  std::vector<KnownBug> Avoided;
  if (IsSearch)
    Avoided = must(knownBugsOf(Real->Major));
  if (StringRef(Demo.RuleName).starts_with("hang/"))
    Real->TimeLimitSeconds = 1;
  FaultyHarness Faulty(*Real, Demo.Injected);

  unsigned FiredWithoutFault = 0;
  for (unsigned Number = 1; Number <= Demo.Cases.Count; ++Number) {
    Session RealRuns(*Real), FaultyRuns(Faulty);
    avoidKnownBugs(Avoided, RealRuns);
    avoidKnownBugs(Avoided, FaultyRuns);
    Case C = Demo.Cases.Make(Number, RealRuns);
    if (fires(Demo.RuleName, C, FaultyRuns) != true)
      continue;
    // The fault must be the cause, and not a bug that the case meets anyway.
    if (!Demo.Injected || Demo.MayFireUnaided ||
        fires(Demo.RuleName, C, RealRuns) == false) {
      std::cout << Demo.RuleName << " fires on case " << Number << "\n";
      if (llvm::is_contained(RulesWithComputedChecks, Demo.RuleName))
        expectSoundChecks(Demo.RuleName, C, FaultyRuns,
                          Demo.Injected ? &RealRuns : nullptr);
      return;
    }
    ++FiredWithoutFault;
  }
  FAIL() << "none of " << Demo.Cases.Count << " cases shows " << Demo.RuleName
         << "; on " << FiredWithoutFault << " the fault made no difference";
}

class RuleFires : public testing::TestWithParam<size_t> {};

TEST_P(RuleFires, OnItsDemonstration) {
  expectFiring(allDemonstrations()[GetParam()], "");
}

class RuleFiresOn19 : public testing::TestWithParam<size_t> {};

TEST_P(RuleFiresOn19, ThroughTheRunner) {
  REQUIRE_RELEASE(19);
  expectFiring(allDemonstrations()[GetParam()], "19");
}

std::string testName(const testing::TestParamInfo<size_t> &Info) {
  std::string Name = allDemonstrations()[Info.param].RuleName;
  std::replace_if(
      Name.begin(), Name.end(), [](char C) { return !llvm::isAlnum(C); }, '_');
  return Name;
}

INSTANTIATE_TEST_SUITE_P(Rules, RuleFires,
                         testing::Range<size_t>(0, allDemonstrations().size()),
                         testName);

/// One rule compares a build with its release, and 19 is the release itself.
/// The scheduler's stages can be watched only with LLVM's source.
std::vector<size_t> demonstrationsForARelease() {
  std::vector<size_t> Indices;
  for (auto [Index, Demo] : llvm::enumerate(allDemonstrations()))
    if (Demo.RuleName != "weights-kept/newly-lost" &&
        !StringRef(Demo.RuleName).starts_with("occupancy/"))
      Indices.push_back(Index);
  return Indices;
}

INSTANTIATE_TEST_SUITE_P(Rules, RuleFiresOn19,
                         testing::ValuesIn(demonstrationsForARelease()),
                         testName);

using Strings = std::vector<std::string>;

/// The rules of true-counts that \p Function breaks under \p Injected.
Strings brokenCounts(const CaseSource &Function, const Fault &Injected) {
  std::unique_ptr<Harness> Real = makeLinkedHarness();
  FaultyHarness Faulty(*Real, Injected);
  Session S(Faulty);
  Strings Broken;
  for (const Finding &Found :
       must(evaluate(Function.Make(1, S), S, {{"true-counts"}})).findings())
    Broken.push_back(
        cat(Found.Kind == Finding::Bug ? "bug " : "notice ", Found.Rule));
  llvm::sort(Broken);
  return Broken;
}

/// Adds \p Excess to the first weight of each annotation that has \p Right.
Fault miscounts(const Weights &Right, uint32_t Excess) {
  auto Print = [](uint32_t Weight) { return cat(Weight); };
  std::string List = llvm::join(llvm::map_range(Right, Print), ", i32 ");
  return afterLoading([=](std::string &IR) {
    changeBetween(IR, "!\"branch_weights\", i32 ", "}", [&](StringRef Old) {
      return Old == List ? cat(Right[0] + Excess, Old.drop_while(llvm::isDigit))
                         : Old.str();
    });
  });
}

TEST(HeuristicReach, EndsAtABlockWithSamples) {
  // Blocks 2 and 3 are hotter than their loop's header. A diamond follows.
  CaseSource Function = sampledFunction({{10, {1}},
                                         {20, {2, 3}},
                                         {100, {3, 4}},
                                         {95, {2, 5}},
                                         {12, {6}},
                                         {8, {6}},
                                         {20, {1, 7}},
                                         {10, {8, 9}},
                                         {7, {10}},
                                         {3, {10}},
                                         {10, {}}});
  std::string Notice = "notice loop-header";
  EXPECT_EQ(brokenCounts(Function, {}), Strings{Notice});
  EXPECT_EQ(brokenCounts(Function, miscounts({8, 4}, 1)),
            (Strings{"bug branch-weight", Notice}));
  EXPECT_EQ(brokenCounts(Function, miscounts({95}, 1)),
            (Strings{"bug call-count", Notice}));
  EXPECT_EQ(brokenCounts(Function, loaderAdds(1, "entry_count\", i64 ")),
            Strings{"bug entry-count"});
}

TEST(HeuristicReach, OfAnUnlikelyEdgeIsTheFlowOnIt) {
  CaseSource Function = sampledFunction({{1000, {1, 2}}, {5, {}}, {995, {}}})
                            .withFlag("-sample-profile-use-profi")
                            .with([](Case &C) {
                              std::string &IR = C.Modules[0];
                              IR.replace(IR.find("ret void"), 8, "unreachable");
                            });
  std::string Notice = "notice unlikely-edge";
  EXPECT_EQ(brokenCounts(Function, {}), Strings{Notice});
  std::string Entry = "entry_count\", i64 ";
  EXPECT_EQ(brokenCounts(Function, loaderAdds(5, Entry)), Strings{Notice});
  EXPECT_EQ(brokenCounts(Function, loaderAdds(50, Entry)),
            Strings{"bug entry-count"});
}

TEST(Rules, EachHasOneDemonstration) {
  std::vector<std::string> Declared, Demonstrated = {RuleShownElsewhere.str()};
  for (const Rule *Each : allRules())
    Declared.push_back(Each->fullName());
  for (const Demonstration &Demo : allDemonstrations())
    Demonstrated.push_back(Demo.RuleName);
  llvm::sort(Declared);
  llvm::sort(Demonstrated);

  auto Without = [](ArrayRef<std::string> All, ArrayRef<std::string> Others) {
    std::vector<std::string> Rest;
    std::set_difference(All.begin(), All.end(), Others.begin(), Others.end(),
                        std::back_inserter(Rest));
    return llvm::join(Rest, " ");
  };
  EXPECT_EQ(Without(Declared, Demonstrated), "")
      << "these rules need a demonstration in tests/rules";
  EXPECT_EQ(Without(Demonstrated, Declared), "")
      << "these demonstrations name no rule";
}

} // namespace

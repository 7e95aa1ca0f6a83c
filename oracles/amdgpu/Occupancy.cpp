// AMDGPU's scheduler goes over a kernel in stages. Each is to keep its work
// only if that costs no waves and no spills, and decides so by the register
// pressure that it has noted for each region.
#include "harness/Parts.h"
#include "oracles/FindingDetails.h"
#include "oracles/Rule.h"
#include "oracles/amdgpu/Clusters.h"
#include "oracles/amdgpu/SchedulerWitness.h"
#include "oracles/amdgpu/Stages.h"

namespace miscount {

static const Rule PressureRule("occupancy", "pressure", Rule::Invariant,
                               "After each stage, the pressure that the "
                               "scheduler has noted for a region is the one "
                               "that the live intervals give.");
static const Rule LostWavesRule("occupancy", "lost-waves", Rule::Invariant,
                                "A stage leaves as many waves as it has found, "
                                "unless LLVM trades them for latency.");
static const Rule MoreSpillsRule("occupancy", "more-spills", Rule::Invariant,
                                 "A stage leaves no more registers beyond the "
                                 "function's limit than it has found.");
static const Rule ClaimRule("occupancy", "claimed-waves", Rule::Invariant,
                            "The occupancy that the scheduler hands on is the "
                            "one that its registers allow.");

namespace {

class StageChecker {
public:
  StageChecker(const Run &Compiled, const ScheduledFunction &F, Verdict &Result)
      : Compiled(Compiled), F(F), Result(Result) {}

  void checkStages();

private:
  // These two return whether the scheduler knows the truth.
  bool checkClaim(const SchedulerStage &Stage, unsigned Lowest);
  bool checkPressure(const SchedulerStage &Stage);
  void checkCost(const SchedulerStage &Before, const SchedulerStage &After);
  Finding finding(const Rule &Broken, const SchedulerStage &Stage,
                  StringRef Where, StringRef Expected, StringRef Actual,
                  uint64_t Right, uint64_t Wrong) const;

  const Run &Compiled;
  const ScheduledFunction &F;
  Verdict &Result;
};

} // namespace

static std::string textOf(const RegisterCounts &Counts) {
  return cat(Counts.SGPRs, " SGPRs, ", Counts.VGPRs, " VGPRs",
             Counts.AGPRs ? cat(", ", Counts.AGPRs, " AGPRs") : "");
}

static void excuse(Finding &Found, StringRef Why) {
  Found.Kind = Finding::Notice;
  Found.WhyNotice = Why.str();
}

static unsigned sumOf(const RegisterCounts &Counts) {
  return Counts.SGPRs + Counts.VGPRs + Counts.AGPRs;
}

Finding StageChecker::finding(const Rule &Broken, const SchedulerStage &Stage,
                              StringRef Where, StringRef Expected,
                              StringRef Actual, uint64_t Right,
                              uint64_t Wrong) const {
  Witness Evidence{stoppedAfter(Compiled, F.pass()),
                   {cat("CHECK: occupancy: ", Right, "{{$}}")}};
  if (&Broken != &ClaimRule) {
    // Only the debug log has the pressures.
    Evidence.Run.Flags.set("-debug-only=machine-scheduler");
    Evidence.ChecksLog = true;
    const RegionPressure &Worst = *llvm::max_element(
        Stage.Regions, [](const RegionPressure &A, const RegionPressure &B) {
          return A.Believed.VGPRs < B.Believed.VGPRs;
        });
    Evidence.Checks = {cat("CHECK-NOT: Pressure after scheduling: VGPRs: ",
                           Worst.Believed.VGPRs, " ")};
  }
  return inFunction(
      F.Name,
      {Finding::Bug, Broken.name(), Stage.Name,
       explain(cat(F.Name, Where, ", after the scheduler's stage '", Stage.Name,
                   "'"),
               Expected, Actual),
       std::move(Evidence)},
      {Right}, {Wrong});
}

bool StageChecker::checkPressure(const SchedulerStage &Stage) {
  Result.check({}, Stage.Regions.size());
  for (const RegionPressure &Region : Stage.Regions)
    if (textOf(Region.Believed) != textOf(Region.True)) {
      Finding Found = finding(
          PressureRule, Stage, ", " + F.Blocks[Region.Block].Name,
          "a noted pressure of " + textOf(Region.True), textOf(Region.Believed),
          sumOf(Region.True), sumOf(Region.Believed));
      // It stops listing the regions that gain once it has reached its aim.
      if (Stage.Name == "rematerialize" &&
          sumOf(Region.Believed) > sumOf(Region.True))
        excuse(
            Found,
            "the last stage leaves too high a pressure, which nothing reads");
      Result.report(std::move(Found));
      return false;
    }
  return true;
}

/// Scalar registers spill into the lanes of vector registers, so they count
/// only where the vector registers are equal.
static std::pair<unsigned, unsigned> excessAfter(const SchedulerStage &Stage) {
  std::pair<unsigned, unsigned> Most;
  for (const RegionPressure &Region : Stage.Regions)
    Most = std::max(Most, {Region.ExcessVGPRs, Region.ExcessSGPRs});
  return Most;
}

void StageChecker::checkCost(const SchedulerStage &Before,
                             const SchedulerStage &After) {
  unsigned Had = wavesAfter(F, Before), Has = wavesAfter(F, After);
  Result.check();
  if (Has < Had) {
    Finding Found = finding(LostWavesRule, After, "",
                            cat(Had, " waves, as before"), cat(Has), Had, Has);
    if (StringRef(After.Name).starts_with("max-"))
      excuse(Found, "this strategy trades waves for latency");
    else if (After.TradesDownTo && Has >= After.TradesDownTo)
      excuse(Found,
             "a kernel that is bound by memory trades waves for latency");
    Result.report(std::move(Found));
  }
  auto Old = excessAfter(Before), New = excessAfter(After);
  auto Text = [](std::pair<unsigned, unsigned> Excess) {
    return cat(Excess.first, " vector and ", Excess.second,
               " scalar registers");
  };
  Result.check();
  if (New <= Old)
    return;
  Finding Found =
      finding(MoreSpillsRule, After, "",
              Text(Old) + " beyond the limit at most, as before", Text(New),
              Old.first + Old.second, New.first + New.second);
  if (New.first == Old.first)
    excuse(Found, "LLVM trades scalar spills, which stay in vector registers");
  Result.report(std::move(Found));
}

/// The scheduler keeps the lowest occupancy that it has met, so it may claim
/// less than a later stage has reached.
bool StageChecker::checkClaim(const SchedulerStage &Stage, unsigned Lowest) {
  unsigned Waves = wavesAfter(F, Stage, /*WithLone=*/false);
  Result.check();
  if (Stage.ClaimedWaves <= Waves && Stage.ClaimedWaves >= Lowest)
    return true;
  Finding Found = finding(ClaimRule, Stage, "", cat("an occupancy of ", Waves),
                          cat(Stage.ClaimedWaves), Waves, Stage.ClaimedWaves);
  if (Compiled.Asked.Flags.isOn("amdgpu-schedule-relaxed-occupancy") &&
      Stage.TradesDownTo && Waves >= Stage.TradesDownTo)
    excuse(Found, "an option tells the scheduler to aim at fewer waves");
  else if (StringRef(Stage.Name).starts_with("max-"))
    excuse(Found, "this strategy does not aim at occupancy");
  Result.report(std::move(Found));
  return false;
}

void StageChecker::checkStages() {
  unsigned Lowest = ~0U;
  // What follows from a wrong belief is not a second fault.
  for (size_t Index = 1; Index < F.Stages.size(); ++Index) {
    const SchedulerStage &Before = F.Stages[Index - 1],
                         &After = F.Stages[Index];
    if (!checkPressure(After))
      return;
    checkCost(Before, After);
    Lowest = std::min({Lowest, wavesAfter(F, Before), wavesAfter(F, After)});
    if (!checkClaim(After, Lowest))
      return;
  }
}

static Verdict check(Subject &Subj) {
  const Run &Compiled = runCodeGen(Subj.C, Subj.S);
  if (std::string Why = whyNoSchedule(Compiled); !Why.empty())
    return Verdict::notApplicable(Why);
  Verdict Result = Verdict::notApplicable(
      Subj.S.LLVM.isMissing(Part::StageWatcher)
          ? "the scheduler's stages can be watched only with LLVM's source"
          : "no scheduler with stages ran");
  for (const ScheduledFunction &F : Compiled.Seen.Schedule.Functions)
    StageChecker(Compiled, F, Result).checkStages();
  return Result;
}

const Oracle &occupancyOracle() {
  static const Oracle Self{"occupancy",
                           Topic::Schedules,
                           "The scheduler's stages know the true register "
                           "pressure, and cost neither waves nor spills.",
                           {Target::AMDGPUSched},
                           check};
  return Self;
}

} // namespace miscount

// weights-determined: some mixture of runs has both the weights that a pass was
// given and each weight that it leaves. Every input is tried to know the runs.

#include "oracles/weights/Estimates.h"
#include "oracles/weights/Mixtures.h"
#include "oracles/weights/StepFinding.h"
#include "oracles/weights/Tolerance.h"
#include "oracles/weights/UntouchedBranches.h"

namespace miscount {

static const Rule ImpossibleRule(
    "weights-determined", "impossible", Rule::Invariant,
    "A branch or a select gets the weights that the old ones determine, or "
    "weights within the bounds that they set.");
static const Rule EstimateRule(
    "weights-determined", "estimate", Rule::Invariant,
    "A notice: no run gives a new weight, but the pass had to estimate it.");
static const Rule UnprovenRule("weights-determined", "unproven",
                               Rule::Invariant,
                               "A notice: no run that was tried gives a new "
                               "weight, but there are too many "
                               "inputs to try them all.");

/// Describes the way of \p Decision that is furthest off.
static void describe(Step &Judged, const WeightSite &Decision,
                     Grievance &Wrong) {
  Wrong.Expected = "weights that some run gives";
  Wrong.Proof = "no mixture of runs has both the old weights and these";
  double Worst = 0;
  for (unsigned Way = 0; Way < (Decision.ways() > 2 ? Decision.ways() : 1);
       ++Way) {
    std::optional<Range> Right = Judged.mixtures().sharesOf(Decision, Way);
    double Share = shareOf(Decision, Way);
    double Nearest = Right ? Right->nearestTo(Share) : Share;
    if (std::abs(Nearest - Share) <= Worst)
      continue;
    Worst = std::abs(Nearest - Share);
    bool IsDetermined = Right->Most - Right->Least < 0.03;
    std::string Bound = IsDetermined
                            ? percentText((Right->Least + Right->Most) / 2)
                            : cat(Share > Nearest ? "at most " : "at least ",
                                  percentText(Nearest));
    std::string Goes =
        Decision.isTerminator()
            ? cat("goes to %",
                  Decision.Parent
                      ->Blocks[Decision.Parent->Blocks[Decision.Block]
                                   .Successors[Way]]
                      .Label)
            : "takes its first value";
    Wrong.Expected = cat("it ", Goes, " ", Bound, " of the time");
    Wrong.Proof = cat("runs with the old weights give ", Bound,
                      "; the new weights say ", percentText(Share));
    Wrong.RightValues = {uint64_t(std::max(Nearest, 0.0) * 1000)};
    Wrong.WrongValues = {uint64_t(Share * 1000)};
  }
}

static void checkDecision(Subject &Subj, Step &Judged,
                          const WeightSite &Decision, StepReporter &Report,
                          Verdict &Result) {
  StringRef WhySampled = Judged.runs().Executed.WhySampled;
  if (Judged.mixtures().allows(Decision)) {
    ++Result.Checked;
    return;
  }
  StringRef Excuse = whyEstimated(Judged, Decision);
  Result.Checked += WhySampled.empty();
  Result.Reason = WhySampled;
  if (!Subj.Settings.Thorough && !(Excuse.empty() && WhySampled.empty()))
    return;
  Grievance Wrong = wrongWeightsAt(Judged, Decision);
  describe(Judged, Decision, Wrong);
  if (!Excuse.empty())
    Report.notice(EstimateRule, Judged, Wrong, Excuse);
  else if (!WhySampled.empty())
    Report.notice(UnprovenRule, Judged, Wrong,
                  cat("not all inputs were tried: ", WhySampled));
  else
    Report.bug(ImpossibleRule, UnprovenRule, Judged, Wrong);
}

static Verdict check(Subject &Subj) {
  PassSteps &All = PassSteps::of(Subj);
  Verdict Result = Verdict::notApplicable(
      All.Steps.empty() ? All.whyNone()
                        : "no branch or select has weights after a pass");
  StepReporter Report(Subj, All, Result);
  unsigned Kept = 0;
  for (Step &Judged : All.Steps)
    Kept += checkUntouchedBranches(Judged, Report);
  // Real functions have too many inputs to try them all.
  if (Subj.keepsToBuild()) {
    Result.Checked += Kept;
    return Result;
  }
  for (Step &Judged : All.Steps)
    for (const WeightSite &Decision : Judged.After.Sites) {
      if (!Decision.hasShares())
        continue;
      if (StringRef Why = Judged.mixtures().whyUnreal(); !Why.empty())
        Result.Reason = Why;
      else if (Judged.isUntouched(Decision))
        ++Result.Checked;
      else
        checkDecision(Subj, Judged, Decision, Report, Result);
    }
  return Result;
}

const Oracle &weightsDeterminedOracle() {
  static const Oracle Self{
      "weights-determined",
      "Each weight that a pass leaves on a branch or a select is one that a "
      "run with the old weights can give.",
      {Target::Passes},
      check};
  return Self;
}

} // namespace miscount

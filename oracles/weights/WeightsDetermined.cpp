// weights-determined: some mixture of runs has both the weights that a pass was
// given and each weight that it leaves. Every input is tried to know the runs.

#include "oracles/weights/Counterparts.h"
#include "oracles/weights/Estimates.h"
#include "oracles/weights/Mixtures.h"
#include "oracles/weights/StepFinding.h"
#include "oracles/weights/Tolerance.h"

namespace miscount {

static const Rule ImpossibleRule(
    "weights-determined", "impossible", Rule::Invariant,
    "A branch or a select gets the weights that the old ones determine, or "
    "weights within the bounds that they set.");
static const Rule EstimateRule(
    "weights-determined", "estimate", Rule::Invariant,
    "A notice: no run gives a new weight, but the pass had to estimate it.");
static const Rule UntouchedRule(
    "weights-determined", "untouched", Rule::Invariant,
    "A pass that changes no instruction of a function keeps its ratios, and no "
    "pass swaps the weights of a branch or a select that it leaves as it was.");
static const Rule SwappedRule(
    "weights-determined", "swapped", Rule::Invariant,
    "A pass that negates a condition or reorders successors reorders their "
    "weights too.");
static const Rule
    WrappedRule("weights-determined", "wrapped", Rule::Invariant,
                "No weight is a negative number that has wrapped.");
static const Rule UnprovenRule(
    "weights-determined", "unproven", Rule::Invariant,
    "A notice: a new weight looks wrong, but not all runs that could give it "
    "were tried.");

/// Describes the way of \p Decision that is furthest off.
static void describe(Step &Judged, const WeightSite &Decision,
                     WrongValue &Wrong) {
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

/// The weight of \p Decision that is a small negative number, if one is.
static std::optional<uint64_t> wrappedWeight(const Step &Judged,
                                             const WeightSite &Decision) {
  constexpr uint64_t Wrap = uint64_t(1) << 32;
  uint64_t Largest = *llvm::max_element(Decision.Weights);
  uint64_t Deficit = Wrap - Largest, Rest = Decision.total() - Largest;
  // The largest weight stands for a saturated count, and the ways of a
  // probability may add up to it.
  if (Largest <= Wrap / 2 || Deficit < 2 ||
      (Rest <= Deficit && Deficit <= Rest + 2))
    return std::nullopt;
  std::set<uint64_t> Given;
  uint64_t Sum = 0;
  for (const WeightSite &Site : Judged.Before.Sites)
    if (Site.hasShares()) {
      Given.insert(Site.Weights.begin(), Site.Weights.end());
      Sum += Site.total();
    }
  // A product of larger weights may come this close by chance.
  bool IsDifference =
      Sum < 1 << 16 ||
      llvm::any_of(
          Given, [&](uint64_t Each) { return Given.count(Each + Deficit); });
  return Sum < Wrap / 4 && std::max(Deficit, Rest) <= Sum && IsDifference
             ? std::optional(Largest)
             : std::nullopt;
}

namespace {

/// Judges the branches, switches and selects that one step leaves.
class DecisionJudge {
public:
  DecisionJudge(Subject &Subj, Step &Judged, StepReporter &Report,
                Verdict &Result)
      : Subj(Subj), Judged(Judged), Report(Report), Result(Result),
        Matches(Judged) {}

  void judge(const WeightSite &Decision);

private:
  bool judgeByRuns(const WeightSite &Decision, const Counterpart &Match);
  void judgeByCounterpart(const WeightSite &Decision, const Counterpart &Match);
  /// Decisions that the pass leaves alone are one check together, or they would
  /// outweigh those that it changed.
  void holdsUntouched(const WeightSite &Decision) {
    if (std::exchange(LastUntouched, Decision.Parent) != Decision.Parent)
      Result.check(Judged.placeIn(*Decision.Parent));
  }
  StringRef whyNoRuns() {
    return Subj.isFrugal() ? "the function is not executed, as that takes too "
                             "long"
                           : Judged.mixtures().whyUnreal();
  }

  Subject &Subj;
  Step &Judged;
  StepReporter &Report;
  Verdict &Result;
  Counterparts Matches;
  const ir::Function *LastUntouched = nullptr;
};

} // namespace

/// Returns whether the runs have settled it.
bool DecisionJudge::judgeByRuns(const WeightSite &Decision,
                                const Counterpart &Match) {
  CheckPlace At = Judged.placeIn(*Decision.Parent);
  if (Judged.isUntouched(Decision)) {
    holdsUntouched(Decision);
    return true;
  }
  if (Judged.mixtures().allows(Decision)) {
    Result.check(At);
    return true;
  }
  StringRef WhySampled = Judged.runs().Executed.WhySampled;
  StringRef Excuse = whyEstimated(Judged, Decision);
  if (!Match.Proof.empty() && Match.Relation != Counterpart::Kept &&
      !(Excuse.empty() && WhySampled.empty()))
    return false;
  // Finding the right range costs several linear programs.
  if (!Excuse.empty() && !Subj.isThorough()) {
    Result.excuse(Excuse, At);
    return true;
  }
  WrongValue Wrong = wrongWeightsAt(Judged, Decision);
  describe(Judged, Decision, Wrong);
  if (!Excuse.empty())
    Report.notice(EstimateRule, Judged, Wrong, Excuse);
  else if (!WhySampled.empty())
    Report.unproven(ImpossibleRule, UnprovenRule, Judged, Wrong,
                    cat("not all inputs were tried: ", WhySampled));
  else
    Report.provenBug(ImpossibleRule, Judged, Wrong);
  return true;
}

void DecisionJudge::judgeByCounterpart(const WeightSite &Decision,
                                       const Counterpart &Match) {
  CheckPlace At = Judged.placeIn(*Decision.Parent);
  if (Match.Relation == Counterpart::Kept)
    return Match.isTurned() ? Result.check(At) : holdsUntouched(Decision);
  if (Decision.IsGuess &&
      (Match.Relation != Counterpart::Reversed || !Match.Old->IsGuess))
    return Result.excuse("some weights are marked as expected", At);
  // Under other edges, a decision may well be reached by other runs.
  if (Match.Relation == Counterpart::None ||
      (Match.Relation == Counterpart::Reweighted && !Match.IsInPlace &&
       Match.Proof.empty()))
    return Result.leaveUndecided(whyNoRuns(), At);

  WeightSite Right = Decision;
  Right.Weights = Match.oldWeights();
  WrongValue Wrong = wrongWeightsAt(Judged, Decision);
  Wrong.Expected = Right.weightText() +
                   (Match.isTurned() ? ", as the pass has reordered its ways"
                                     : ", as before the pass");
  Wrong.Proof = Match.Proof;
  Wrong.RightValues = Right.Weights;
  Wrong.WrongValues = Decision.Weights;
  if (Match.Proof.empty())
    Report.unproven(ImpossibleRule, UnprovenRule, Judged, Wrong,
                    "the pass may have changed which runs reach it");
  else
    Report.provenBug(Match.isTurned() ? SwappedRule : UntouchedRule, Judged,
                     Wrong);
}

void DecisionJudge::judge(const WeightSite &Decision) {
  if (std::optional<uint64_t> Weight = wrappedWeight(Judged, Decision)) {
    WrongValue Wrong = wrongWeightsAt(Judged, Decision);
    Wrong.Expected = "weights that do not go below zero";
    Wrong.Proof = cat(*Weight, " is ", int32_t(*Weight),
                      " in 32 bits, and the pass was given no large weight");
    Wrong.WrongValues = {*Weight};
    return Report.provenBug(WrappedRule, Judged, Wrong);
  }
  Counterpart Match = Matches.of(Decision);
  // Some runs may give any weights to a decision that the profile has not
  // fixed, but a pass that leaves it alone has learnt nothing of it.
  bool IsProven = !Match.Proof.empty() && !Match.isTurned() &&
                  Match.Relation != Counterpart::Kept &&
                  Match.Old->I->Operation == Decision.I->Operation;
  if (IsProven || !whyNoRuns().empty() || !judgeByRuns(Decision, Match))
    judgeByCounterpart(Decision, Match);
}

static Verdict check(Subject &Subj) {
  PassSteps &All = PassSteps::of(Subj);
  Verdict Result = Verdict::notApplicable(
      All.Steps.empty() ? All.whyNone()
                        : "no branch or select has weights after a pass");
  StepReporter Report(All, Result);
  for (Step &Judged : All.Steps) {
    DecisionJudge Decisions(Subj, Judged, Report, Result);
    for (const WeightSite &Decision : Judged.After.Sites)
      if (Decision.hasShares())
        Decisions.judge(Decision);
  }
  return Result;
}

const Oracle &weightsDeterminedOracle() {
  static const Oracle Self{
      "weights-determined",
      Topic::PassWeights,
      "Each weight that a pass leaves on a branch or a select is one that a "
      "run with the old weights can give.",
      {Target::Passes},
      check};
  return Self;
}

} // namespace miscount

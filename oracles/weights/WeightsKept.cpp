// weights-kept: a pass that is given a profile leaves one. Lost weights are not
// wrong ones, so this gives only notices.

#include "oracles/CheckLines.h"
#include "oracles/weights/LostWeights.h"
#include "oracles/weights/StepFinding.h"

namespace miscount {

static const Rule LostRule(
    "weights-kept", "lost", Rule::Invariant,
    "A notice: a pass leaves a branch, a select, a call or a function without "
    "the weights or the count that it had.");

static Grievance grievanceOf(const LostWeights &Lost) {
  Grievance Wrong{Lost.Function, Lost.Site};
  Wrong.Where = Lost.Site ? Lost.Site->where()
                          : "the entry count of " + Lost.Function->Name;
  Wrong.Expected = Lost.Site && !Lost.Site->isCall() ? "weights" : "a count";
  Wrong.Actual =
      cat("none", Lost.Count > 1
                      ? cat(", here and in ", Lost.Count - 1, " more places")
                      : "");
  if (!Lost.Site) {
    Wrong.Checks = {checkForDefinition(*Lost.Function) + "{{.*}} !prof !"};
    return Wrong;
  }
  Wrong.Checks = checksUpTo(*Lost.Site);
  Wrong.Checks.push_back(
      R"(CHECK: {{^}}[[PROF]] = !{!"{{branch_weights|VP}}")");
  return Wrong;
}

static Verdict check(Subject &Subj) {
  PassSteps &All = PassSteps::of(Subj);
  Verdict Result = Verdict::notApplicable(All.whyNone());
  StepReporter Report(Subj, All, Result);
  for (Step &Judged : All.Steps) {
    ++Result.Checked;
    if (LostWeights Lost(Judged); Lost.Count)
      Report.notice(LostRule, Judged, grievanceOf(Lost), "");
  }
  return Result;
}

const Oracle &weightsKeptOracle() {
  static const Oracle Self{"weights-kept",
                           "A pass that is given weights leaves weights.",
                           {Target::Passes},
                           check};
  return Self;
}

} // namespace miscount

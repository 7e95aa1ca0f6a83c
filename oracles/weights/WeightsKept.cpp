// weights-kept: a pass that is given a profile leaves one. Lost weights are not
// wrong ones, so this gives only notices.

#include "harness/tools/Release.h"
#include "oracles/CheckLines.h"
#include "oracles/weights/LostWeights.h"
#include "oracles/weights/StepFinding.h"

namespace miscount {

static const Rule LostRule(
    "weights-kept", "lost", Rule::Invariant,
    "A notice: a pass leaves a branch, a select, a call or a function without "
    "the weights or the count that it had.");
static const Rule NewlyLostRule(
    "weights-kept", "newly-lost", Rule::Twins,
    "A notice: a pass loses weights or a count that the stock release keeps in "
    "the same code.");

static WrongValue wrongValueOf(const LostWeights &Lost) {
  WrongValue Wrong{Lost.Function, Lost.Site};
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

/// Every release loses weights somewhere, and that must not hide a loss which a
/// patch has added.
static void compareWithRelease(Subject &Subj, PassSteps &All, Harness &Release,
                               StepReporter &Report) {
  Session S(Release);
  PassSteps Stock(S.run(All.Optimised.Asked), Subj);
  for (Step &Judged : All.Steps)
    if (LostWeights Lost(Judged); Lost.Count)
      if (const Step *Same = Stock.stepLike(Judged);
          Same && LostWeights(*Same).Count < Lost.Count &&
          Stock.hasHad(digestsOf(Judged.Before)))
        Report.notice(
            NewlyLostRule, Judged, wrongValueOf(Lost),
            "no weight is wrong; the stock release keeps more of them");
}

/// The release's opt costs as much as a case, so fuzzing spawns it for only a
/// sample of each kind of loss, once that kind is common.
static bool isWorthComparing(const Step &Judged, const LostWeights &Lost) {
  static thread_local llvm::StringMap<unsigned> Met;
  unsigned Alike =
      ++Met[cat(Judged.Pass, " ", Lost.Site ? Lost.Site->kindName() : "")];
  return Alike <= (Lost.Site && Lost.Site->isTerminator() ? 32 : 8) ||
         Alike % 8 == 0;
}

static Verdict check(Subject &Subj) {
  PassSteps &All = PassSteps::of(Subj);
  Verdict Result = Verdict::notApplicable(All.whyNone());
  StepReporter Report(All, Result);
  bool Compares = false;
  for (Step &Judged : All.Steps) {
    if (LostWeights Lost(Judged); !Lost.Count) {
      Result.check(Judged.placeIn(*Judged.After.Functions[0]));
    } else {
      Report.notice(LostRule, Judged, wrongValueOf(Lost), "");
      Compares |= Subj.isThorough() || isWorthComparing(Judged, Lost);
    }
  }
  if (Harness *Release = Compares ? releaseOf(Subj.S.LLVM) : nullptr)
    compareWithRelease(Subj, All, *Release, Report);
  return Result;
}

const Oracle &weightsKeptOracle() {
  static const Oracle Self{"weights-kept",
                           Topic::KeptWeights,
                           "A pass that is given weights leaves weights.",
                           {Target::Passes},
                           check};
  return Self;
}

} // namespace miscount

// counts-conserved: a pass changes how the code looks, and not how often it
// does what it does.

#include "oracles/CheckLines.h"
#include "oracles/CheckValues.h"
#include "oracles/weights/StepFinding.h"
#include "oracles/weights/Tolerance.h"
#include "oracles/weights/flow/FlowVerdict.h"

namespace miscount {

static const Rule FlowRule("counts-conserved", "flow", Rule::Invariant,
                           "By the weights after a pass, each opaque call and "
                           "each block that survives "
                           "runs as often as before.");
static const Rule EntryCountRule(
    "counts-conserved", "entry-count", Rule::Invariant,
    "After a pass, an entry count says how often the function is now called.");
static const Rule CallCountRule(
    "counts-conserved", "call-count", Rule::Invariant,
    "After a pass, a call's count is that of its block, and the copies of a "
    "call share its count.");
static const Rule ValueProfileRule(
    "counts-conserved", "value-profile", Rule::Invariant,
    "After a pass, an indirect call lists the calls that still go through it.");
static const Rule MarkedColdRule(
    "counts-conserved", "marked-cold", Rule::Invariant,
    "A pass does not mark code as cold that is hot by its counts.");
static const Rule CopiedAverageRule(
    "counts-conserved", "copied-average", Rule::Invariant,
    "A notice: an inlined, specialised or unswitched body has the average "
    "weights of all its uses, which do not add up there.");
static const Rule MarkedGuessRule(
    "counts-conserved", "marked-guess", Rule::Invariant,
    "A notice: weights that are marked as a guess do not keep the counts.");
static const Rule NoSummaryRule(
    "counts-conserved", "no-summary", Rule::Invariant,
    "A notice: without a profile summary, an inliner leaves the counts alone.");
static const Rule UnprovenRule(
    "counts-conserved", "unproven", Rule::Invariant,
    "A notice: a pass changes the counts, but no real run is known to give the "
    "weights that it was given.");

static uint64_t whole(double Count) {
  return std::clamp(std::round(Count), 0.0, 0x1p62);
}

static WrongValue wrongEntryCount(const Step &Judged, const FlowFault &Fault) {
  WrongValue Wrong{Fault.Function};
  Wrong.Where = "the entry count of " + Fault.Function->Name;
  Wrong.Actual = countText(Fault.Wrong);
  Wrong.Detail =
      Judged.Before.function(Fault.Function->Name) ? "" : "new-function";
  Wrong.Checks = {
      checkForDefinition(*Fault.Function) + "{{.*}} !prof [[PROF:![0-9]+]]",
      cat("CHECK: {{^}}[[PROF]] = !{!\"function_entry_count\", i64 ",
          numberPattern(whole(Fault.Right.Least * (1 - RelativeSlack) - 1),
                        whole(Fault.Right.Most * (1 + RelativeSlack) + 1)),
          "{{[^0-9]}}")};
  // The copies may share the count in any way but this.
  if (Fault.IsOfCopies) {
    Wrong.Actual =
        countText(Judged.After.M->entryCount(*Fault.Function).value_or(0));
    Wrong.Checks[1] =
        "CHECK-NOT: {{^}}[[PROF]] = " +
        literalPattern(Judged.After.M->node(Fault.Function->Prof));
  }
  return Wrong;
}

static WrongValue wrongValueOf(const Step &Judged, const FlowFault &Fault) {
  WrongValue Wrong{Fault.Function};
  if (Fault.Kind == FlowFault::EntryCount) {
    Wrong = wrongEntryCount(Judged, Fault);
  } else if (Fault.Kind == FlowFault::MarkedCold) {
    Wrong.Where = "the function " + Fault.Function->Name;
    Wrong.Actual = "it is marked cold";
    bool IsNew = !Judged.Before.function(Fault.Function->Name);
    Wrong.Detail = IsNew ? "new-function" : "whole-function";
    Wrong.Checks = {IsNew
                        ? "CHECK-NOT: " + literalPattern(Fault.Function->Symbol)
                        : "CHECK-NOT: Function Attrs:{{.*}} cold"};
  } else if (Fault.Site) {
    Wrong = wrongWeightsAt(Judged, *Fault.Site);
  } else {
    Wrong.Where = "the branches of " + Fault.Function->Name;
    Wrong.Actual = "weights that do not";
  }
  if (Fault.Kind != FlowFault::Flow && Wrong.Detail.empty())
    Wrong.Detail = Fault.Wrong > Fault.Right.Most ? "too-high" : "too-low";
  Wrong.Expected = Fault.Expected;
  Wrong.Proof = Fault.Proof;
  Wrong.IsShared = Fault.IsShared;
  Wrong.RightValues = {whole(Fault.Right.nearestTo(Fault.Wrong))};
  Wrong.WrongValues = {whole(Fault.Wrong)};
  return Wrong;
}

/// Only runs can prove a fault, and for a large real function the search seldom
/// finds any that give its weights.
static bool isWorthExecuting(Step &Judged) {
  constexpr size_t MostSites = 12;
  return Judged.Before.Sites.size() <= MostSites &&
         llvm::any_of(Judged.flow().Faults,
                      [](const FlowFault &Fault) { return !Fault.Excuse; });
}

static void report(const FlowFault &Fault, Step &Judged, StepReporter &Report) {
  static const Rule *const Rules[] = {&FlowRule, &EntryCountRule,
                                      &CallCountRule, &ValueProfileRule,
                                      &MarkedColdRule};
  WrongValue Wrong = wrongValueOf(Judged, Fault);
  if (Fault.Excuse == FlowFault::CopiedAverage)
    Report.notice(CopiedAverageRule, Judged, Wrong,
                  "the profile has only the average of all copies");
  else if (Fault.Excuse == FlowFault::MarkedGuess)
    Report.notice(MarkedGuessRule, Judged, Wrong,
                  "some weights are marked as expected");
  else if (Fault.Excuse == FlowFault::NoSummary)
    Report.notice(NoSummaryRule, Judged, Wrong,
                  "the inliner needs a profile summary, and "
                  "require<profile-summary> before it");
  else if (!Fault.WhyUnproven.empty())
    Report.unproven(*Rules[Fault.Kind], UnprovenRule, Judged, Wrong,
                    Fault.WhyUnproven);
  else if (!Fault.NeedsRuns)
    Report.provenBug(*Rules[Fault.Kind], Judged, Wrong);
  else
    Report.bug(*Rules[Fault.Kind], UnprovenRule, Judged, Wrong);
}

static Verdict check(Subject &Subj) {
  PassSteps &All = PassSteps::of(Subj);
  Verdict Result = Verdict::notApplicable(
      All.Steps.empty() ? All.whyNone()
                        : "the result has no count, and no mark to count");
  for (unsigned Left = All.Unfollowed; Left; --Left)
    Result.leaveUndecided(
        "a large function has too many loops to follow each pass on each");
  StepReporter Report(All, Result);
  for (Step &Judged : All.Steps) {
    if (Subj.isFrugal() && isWorthExecuting(Judged))
      Judged.resumeExecution();
    const FlowVerdict &Flow = Judged.flow();
    for (const FlowFault &Fault : Flow.Faults)
      report(Fault, Judged, Report);
    for (const ir::Function *F : Judged.After.Functions) {
      if (Flow.Checked && Flow.Faults.empty())
        Result.check(Judged.placeIn(*F));
      if (!Flow.WhyUndecided.empty())
        Result.leaveUndecided(Flow.WhyUndecided, Judged.placeIn(*F));
    }
  }
  return Result;
}

const Oracle &countsConservedOracle() {
  static const Oracle Self{
      "counts-conserved",
      Topic::PassWeights,
      "After each pass, the weights and counts still say that each call runs "
      "as often as it did.",
      {Target::Passes},
      check};
  return Self;
}

} // namespace miscount

// The counts that a module states outright: of entries, calls and call targets.

#include "oracles/weights/Tolerance.h"
#include "oracles/weights/flow/FlowVerdict.h"

namespace miscount {

static constexpr StringRef GivenWrongCounts =
    "the counts that the pass was given disagree";

namespace {

class CountJudge {
public:
  CountJudge(Step &Judged, const Marks &Kept, const FlowModel &Model,
             const LinearProgram::Solution &Closest, bool KeepsFlow,
             FlowVerdict &Result)
      : Judged(Judged), Kept(Kept), Model(Model), Closest(Closest),
        Result(Result),
        HasFolded(Judged.Kind.CopiesFunctions || Judged.Kind.CopiesLoops
                      ? !KeepsFlow || hasFoldedCopy()
                      : false) {}

  void checkEntryCounts();
  void checkColdMarks();
  void checkSums();
  void checkEachCall();
  /// Counts that the pass leaves alone are not its to answer for.
  void leaveUndecided(StringRef Why) {
    if (Judged.changesCounts())
      Result.WhyUndecided = Why;
  }

private:
  bool hasFoldedCopy() const;
  bool isCalledFromCopy(StringRef Callee) const;
  bool isUntouched(const WeightSite &Call) const;
  bool lacksOnlyOwnCalls(const ir::Function &F, double Claim,
                         double Right) const;
  bool isNear(double Claim, double Count) const {
    return std::abs(Claim - Count) <=
           2 * RelativeSlack * Count + absoluteSlack(Model.Entries);
  }
  /// What \p Sum can be, if that is clearly not \p Claim.
  std::optional<Range> refute(double Claim, const LinearSum &Sum);
  std::optional<FlowFault> faultOf(const WeightSite &Call);
  /// A pass is not to blame for what follows from that.
  bool wasGivenWrongCount();
  void report(FlowFault Fault, StringRef Callee);

  Step &Judged;
  const Marks &Kept;
  const FlowModel &Model;
  const LinearProgram::Solution &Closest;
  FlowVerdict &Result;
  /// A copied body has lost a branch, so its averages no longer add up.
  bool HasFolded;
  unsigned SolvesLeft = 64;
};

} // namespace

bool CountJudge::hasFoldedCopy() const {
  const StepRuns &Runs = Judged.runs();
  if (!Runs.WhyNone.empty())
    return true;
  return llvm::any_of(Judged.Before.Sites, [&](const WeightSite &Site) {
    // An indirect call is a branch too, which folds into a direct call.
    bool IsIndirect = Site.Kind == WeightSite::IndirectCall;
    if (!IsIndirect && (!Site.isTerminator() || !Site.hasShares()))
      return false;
    auto CopiesIn = [&](const Side &Code) {
      std::vector<const WeightSite *> Copies;
      if (IsIndirect)
        llvm::append_range(Copies, llvm::make_pointer_range(Code.Sites));
      else
        Copies = Code.weightedLike(Site);
      llvm::erase_if(Copies, [&](const WeightSite *Each) {
        return IsIndirect ? Each->Kind != Site.Kind : !Each->isTerminator();
      });
      return Copies;
    };
    auto Old = CopiesIn(Judged.Before), New = CopiesIn(Judged.After);
    return !Runs.always([&](const auto &OldRun, const auto &NewRun) {
      double Difference = 0;
      for (const WeightSite *Each : Old)
        Difference += Runs.Before->reached(*Each).in(OldRun);
      for (const WeightSite *Each : New)
        Difference -= Runs.After->reached(*Each).in(NewRun);
      return Difference == 0;
    });
  });
}

bool CountJudge::isCalledFromCopy(StringRef Callee) const {
  // What a partial inliner outlines is called from the part that it copies.
  if (Judged.After.function(Callee) &&
      !Judged.Before.function(Callee.split(".specialized").first))
    return true;
  ArrayRef<WeightSite> Sites = Judged.Before.Sites;
  return llvm::any_of(Sites, [&](const WeightSite &Call) {
    return Call.isCall() &&
           (Call.I->Callee == Callee.split(".specialized").first ||
            Call.I->CallsPointer) &&
           (Judged.Kind.CopiesLoops ||
            llvm::any_of(Sites, [&](const WeightSite &Outer) {
              return Outer.isCall() && (Outer.I->Callee == Call.Parent->Name ||
                                        Outer.I->CallsPointer);
            }));
  });
}

bool CountJudge::isUntouched(const WeightSite &Call) const {
  const StepRuns &Runs = Judged.runs();
  return Runs.WhyNone.empty() &&
         llvm::any_of(Judged.Before.Sites, [&](const WeightSite &Old) {
           return Old.Kind == Call.Kind && Old.Weights == Call.Weights &&
                  Old.Targets == Call.Targets &&
                  Runs.areEqual(Runs.Before->reached(Old),
                                Runs.After->reached(Call));
         });
}

void CountJudge::report(FlowFault Fault, StringRef Callee) {
  // No branch of the step bears on a function that only others call.
  bool IsFromOutside = Fault.Kind == FlowFault::EntryCount &&
                       Judged.Before.function(Callee) &&
                       !isCalledIn(Judged.Before, *Fault.Function);
  Fault.NeedsRuns = Fault.Kind != FlowFault::MarkedCold;
  if (!IsFromOutside && (Judged.Before.hasGuess() || Judged.After.hasGuess()))
    Fault.Excuse = FlowFault::MarkedGuess;
  else if (Judged.LacksSummary && Judged.Kind.Inlines)
    Fault.Excuse = FlowFault::NoSummary;
  else if (HasFolded && isCalledFromCopy(Callee))
    Fault.Excuse = FlowFault::CopiedAverage;
  if (Fault.Expected.empty())
    Fault.Expected = countText(Fault.Right.nearestTo(Fault.Wrong));
  // This says more than the sum of the copies does.
  if (Fault.Kind == FlowFault::EntryCount)
    llvm::erase_if(Result.Faults, std::mem_fn(&FlowFault::IsOfCopies));
  if (llvm::none_of(Result.Faults, [&](const FlowFault &Earlier) {
        return Earlier.Kind == Fault.Kind && Earlier.Excuse == Fault.Excuse &&
               Earlier.WhyUnproven.empty();
      }))
    Result.Faults.push_back(std::move(Fault));
}

std::optional<Range> CountJudge::refute(double Claim, const LinearSum &Sum) {
  bool IsPlain = isNear(Claim, Model.countIn(Closest, Sum));
  if (!IsPlain && !SolvesLeft)
    return std::nullopt;
  SolvesLeft -= !IsPlain;
  std::optional<Range> Possible = IsPlain ? std::nullopt : Model.countsOf(Sum);
  Result.Checked += IsPlain || Possible;
  return Possible && !isNear(Claim, Possible->nearestTo(Claim)) ? Possible
                                                                : std::nullopt;
}

/// Such as "1000", or "at most 1000" for a wide range that \p Claim exceeds.
static std::string rangeText(Range Right, double Claim) {
  if (Right.Most - Right.Least > 5 * RelativeSlack * Right.Least + 5)
    return cat(Claim > Right.Most ? "at most " : "at least ",
               countText(Right.nearestTo(Claim)));
  // The middle is right to three digits.
  double Middle = (Right.Least + Right.Most) / 2, Unit = 1;
  while (Middle >= 1000 * Unit)
    Unit *= 10;
  return cat(Unit > 1 ? "about " : "",
             countText(std::round(Middle / Unit) * Unit));
}

/// A function that is inlined into itself calls itself from the copy, as often
/// as averages say or never.
bool CountJudge::lacksOnlyOwnCalls(const ir::Function &F, double Claim,
                                   double Right) const {
  double OwnCalls = 0;
  for (const WeightSite &Call : Judged.After.Sites)
    if (Call.Parent == &F && Call.isCall() && Call.I->Callee == F.Name)
      OwnCalls += Model.countIn(Closest, Model.entered(F, Call.Block));
  return Judged.Kind.Inlines && isNear(Claim + OwnCalls, Right) &&
         Claim < Right;
}

void CountJudge::checkEntryCounts() {
  for (const ir::Function *F : Judged.After.Functions) {
    std::optional<uint64_t> Claim = Judged.After.M->entryCount(*F);
    // Code that is split off as cold gets a zero on purpose.
    bool IsMarkedCold = Claim == 0u && F->hasAttribute("cold");
    if (!Claim || IsMarkedCold)
      continue;
    unsigned Checked = Result.Checked;
    std::optional<Range> Right = refute(*Claim, Model.entered(*F));
    if (!Right)
      continue;
    if (wasGivenWrongCount()) {
      Result.Checked = Checked;
      return leaveUndecided(GivenWrongCounts);
    }
    std::string Count = rangeText(*Right, *Claim);
    report({FlowFault::EntryCount,
            lacksOnlyOwnCalls(*F, *Claim, Right->Least)
                ? FlowFault::CopiedAverage
                : FlowFault::None,
            F, nullptr, double(*Claim), *Right, Count,
            cat("`", F->Name, "` is now entered ", Count,
                " times; its entry count says ", *Claim)},
           F->Name);
  }
}

void CountJudge::checkColdMarks() {
  for (const ir::Function *F : Judged.After.Functions) {
    if (Judged.Before.M->function(F->Name) || !F->hasAttribute("cold") ||
        llvm::any_of(Judged.Before.Functions, [](const ir::Function *Old) {
          return Old->hasAttribute("cold");
        }))
      continue;
    std::optional<Range> Runs = Model.countsOf(Model.entered(*F));
    Result.Checked += Runs.has_value();
    if (Runs && Runs->Least > Model.Entries / 2 &&
        isTooHotForItsMark(Judged, *F, Runs->Least))
      report({FlowFault::MarkedCold, FlowFault::None, F, nullptr, 0, *Runs,
              "code that is not marked cold",
              cat("by the weights it runs ", rangeText(*Runs, 0), " times in ",
                  countText(Model.Entries), " calls")},
             F->Name);
  }
}

void CountJudge::checkSums() {
  size_t Earlier = Result.Faults.size();
  judgeCopiedCounts(Judged, Kept, Result);
  if (Result.Faults.size() > Earlier && Model.HasEntryCounts &&
      wasGivenWrongCount())
    for (FlowFault &Fault : llvm::drop_begin(Result.Faults, Earlier))
      Fault.WhyUnproven = GivenWrongCounts;
}

std::optional<FlowFault> CountJudge::faultOf(const WeightSite &Call) {
  if (!Call.isCall() || Call.Weights.empty() ||
      (Call.Kind == WeightSite::Call && Call.Weights[0] == UINT32_MAX))
    return std::nullopt;
  auto Check = [&](double Claim, const LinearSum &Sum,
                   StringRef What) -> std::optional<FlowFault> {
    std::optional<Range> Right = refute(Claim, Sum);
    if (!Right)
      return std::nullopt;
    std::string Count = rangeText(*Right, Claim);
    return FlowFault{kindOfCount(Call),
                     FlowFault::None,
                     Call.Parent,
                     &Call,
                     Claim,
                     *Right,
                     Count,
                     cat("by the weights it ", What, " ", Count,
                         " times; it claims ", countText(Claim))};
  };
  if (auto Fault =
          Check(Call.total(), Model.entered(*Call.Parent, Call.Block), "runs"))
    return Fault;
  for (const std::string &Name : Kept.Targets)
    for (auto [Guid, Count] : Call.Targets)
      if (Guid == guidOf(Name))
        if (auto Fault = Check(Count, *Model.target(Call, Guid),
                               cat("calls `", Name, "`")))
          return Fault;
  return std::nullopt;
}

bool CountJudge::wasGivenWrongCount() {
  return llvm::any_of(Judged.Before.Sites, [&](const WeightSite &Given) {
    return faultOf(Given) || !SolvesLeft;
  });
}

void CountJudge::checkEachCall() {
  unsigned Checked = Result.Checked;
  for (const WeightSite &Call : Judged.After.Sites) {
    std::optional<FlowFault> Fault = faultOf(Call);
    // If the call is as it was, the weights that lead to it are what is wrong.
    if (!Fault || isUntouched(Call))
      continue;
    if (!wasGivenWrongCount())
      return report(std::move(*Fault), Call.I->Callee);
    Result.Checked = Checked;
    return leaveUndecided(GivenWrongCounts);
  }
}

/// Whether the pass had all that it takes to work a count out.
static bool hadAllCounts(Step &Judged) {
  const Side &Given = Judged.Before;
  auto LacksCount = [&](const WeightSite &Call) {
    // With a sample profile, the inliners go by a call's own count alone.
    return Call.Kind == WeightSite::Call &&
           (Call.Weights.empty()
                ? Judged.IsSampled && Judged.Kind.CopiesFunctions &&
                      Given.function(Call.I->Callee)
                : Call.Weights[0] == UINT32_MAX);
  };
  return llvm::all_of(
             Given.Functions,
             [&](const ir::Function *F) { return Given.M->entryCount(*F); }) &&
         llvm::none_of(Given.Sites, LacksCount) && !Judged.lacksWeights();
}

void judgeCounts(Step &Judged, const Marks &Kept, const FlowModel &Model,
                 const LinearProgram::Solution &Closest, bool KeepsFlow,
                 FlowVerdict &Result) {
  CountJudge Counts(Judged, Kept, Model, Closest, KeepsFlow, Result);
  Counts.checkSums();
  Counts.checkColdMarks();
  if (!Model.HasEntryCounts || !hadAllCounts(Judged))
    return Counts.leaveUndecided("the pass was not given all counts");
  Counts.checkEntryCounts();
  if (KeepsFlow)
    Counts.checkEachCall();
}

} // namespace miscount

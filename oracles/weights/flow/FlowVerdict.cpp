#include "oracles/weights/flow/FlowVerdict.h"
#include "oracles/weights/Tolerance.h"
#include "llvm/Support/FormatVariadic.h"

namespace miscount {

using Solution = LinearProgram::Solution;

std::string countText(double Count) {
  return llvm::formatv("{0:f0}", std::max(Count, 0.0) + 0.0);
}

bool isCalledIn(const Side &Code, const ir::Function &F) {
  return llvm::any_of(Code.Sites, [&](const WeightSite &Site) {
    return Site.isCall() && (Site.I->Callee == F.Name || Site.I->CallsPointer);
  });
}

SiteSet copiedAverages(const Step &Judged) {
  SiteSet Copies;
  for (const WeightSite &Site : Judged.After.Sites) {
    if (!Site.hasShares())
      continue;
    std::vector<const WeightSite *> Origins = Judged.originsOf(Site);
    bool IsCopied = Judged.After.weightedLike(Site).size() > Origins.size() &&
                    !Origins.empty();
    // A copy of a switch may have lost the cases that it cannot take.
    if (Origins.empty())
      for (const WeightSite &Old : Judged.Before.Sites)
        if (Old.Kind == WeightSite::Switch && Site.isTerminator() &&
            llvm::any_of(Site.Weights, [&](uint64_t Weight) {
              return Weight && llvm::is_contained(Old.Weights, Weight);
            }))
          Origins.push_back(&Old);
    // The test in front of an unswitched loop is no part of its body.
    if (Judged.Kind.CopiesLoops && !Origins.empty() &&
        (isInCycle(Site) || IsCopied))
      Copies.insert(&Site);
    if (Judged.Kind.CopiesFunctions &&
        llvm::any_of(Origins, [&](const WeightSite *Origin) {
          return isCalledIn(Judged.Before, *Origin->Parent);
        }))
      Copies.insert(&Site);
  }
  return Copies;
}

/// The guesses of both sides, and what the pass may have made of them.
static SiteSet guessesIn(const Step &Judged) {
  SiteSet Guesses;
  bool WasGiven = Judged.Before.hasGuess();
  for (const WeightSite &Site : Judged.Before.Sites)
    if (Site.IsGuess)
      Guesses.insert(&Site);
  for (const WeightSite &Site : Judged.After.Sites)
    if (Site.IsGuess ||
        (WasGiven && llvm::all_of(Judged.originsOf(Site),
                                  std::mem_fn(&WeightSite::IsGuess))))
      Guesses.insert(&Site);
  return Guesses;
}

/// Flow is conserved only where calls return.
static bool hasCallThatMayNotReturn(const Side &Code) {
  auto Leaves = [](const ir::Block &B) {
    return B.terminator().Opcode == "resume" ||
           (B.terminator().Opcode == "unreachable" &&
            B.Instructions.size() > 1);
  };
  return llvm::any_of(Code.Sites, [&](const WeightSite &Site) {
    const ir::Function *Callee =
        Site.isCall() ? Code.function(Site.I->Callee) : nullptr;
    return Callee && llvm::any_of(Callee->Blocks, Leaves);
  });
}

static std::string obstacleToFlow(const Step &Judged) {
  // The solver's time grows faster than the number of blocks.
  constexpr size_t MostBlocks = 10000;
  size_t Blocks = 0;
  for (const Side *Code : {&Judged.Before, &Judged.After}) {
    if (hasCallThatMayNotReturn(*Code) || Judged.hasDroppedUnwinding())
      return "a call may not return";
    for (const ir::Function *F : Code->Functions)
      Blocks += F->Blocks.size();
  }
  return Blocks > 2 * MostBlocks
             ? cat("the function has more than ", MostBlocks, " blocks")
             : "";
}

namespace {

class FlowJudge {
public:
  explicit FlowJudge(Step &Judged) : Judged(Judged), Kept(Judged) {}
  FlowVerdict judge();

private:
  void solve();
  bool keepsMarks(const SiteSet &Freed) const {
    FlowModel Model(Judged, Kept, Freed);
    return Model.keepsMarks(Model.closest());
  }
  /// The branches that may be to blame, the likeliest first.
  std::vector<const WeightSite *> suspects(const SiteSet &Excused);
  void blame(const SiteSet &Excused, FlowFault &Fault);
  /// Shows the mark that is most wrong when \p Freed say nothing.
  void prove(const SiteSet &Freed, FlowFault &Fault);

  Step &Judged;
  Marks Kept;
  FlowVerdict Result;
  bool HasJudgedCounts = false;
};

} // namespace

std::vector<const WeightSite *> FlowJudge::suspects(const SiteSet &Excused) {
  std::vector<const WeightSite *> Found;
  for (const WeightSite &Site : Judged.After.Sites)
    if (Site.isTerminator() && Site.hasShares() && !Excused.count(&Site) &&
        !Judged.isUntouched(Site))
      Found.push_back(&Site);
  std::stable_partition(
      Found.begin(), Found.end(),
      [&](const WeightSite *Site) { return Judged.originsOf(*Site).empty(); });
  return Found;
}

void FlowJudge::blame(const SiteSet &Excused, FlowFault &Fault) {
  constexpr size_t MostTries = 16;
  std::vector<const WeightSite *> Suspects = suspects(Excused);
  Fault.Function = Judged.After.Functions[0];
  Fault.Expected = "weights that keep the counts";
  for (const WeightSite *Site : ArrayRef(Suspects).take_front(MostTries)) {
    SiteSet Freed = Excused;
    Freed.insert(Site);
    if (!keepsMarks(Freed))
      continue;
    Fault.Site = Site;
    FlowModel Exact(Judged, Kept, Freed, /*IsExact=*/true);
    if (Solution Cured = Exact.closest()) {
      std::vector<std::string> Counts;
      for (unsigned Way = 0; Way < Site->ways(); ++Way)
        Counts.push_back(
            countText(Exact.countIn(Cured, Exact.way(*Site, Way))));
      Fault.Expected += ", such as " + llvm::join(Counts, ":");
    }
    break;
  }
  if (!Fault.Site && !Suspects.empty()) {
    Fault.Site = Suspects[0];
    Fault.IsShared = true;
    Fault.Expected += ", here and on other branches";
  }
  if (Fault.Site)
    Fault.Function = Fault.Site->Parent;
}

void FlowJudge::prove(const SiteSet &Freed, FlowFault &Fault) {
  for (bool IsExact : {true, false}) {
    FlowModel Model(Judged, Kept, Freed, IsExact);
    Solution Closest = Model.closest();
    if (!Closest)
      continue;
    double Worst = -Range::Endless;
    // A count that moves from one mark to another is misplaced once.
    double Gained = 0, Lost = 0;
    Result.MarkRuns = 0;
    for (const auto &[Subject, Unit, Before, After] : Model.MarkCounts) {
      double Old = Model.countIn(Closest, Before);
      double New = Model.countIn(Closest, After), Gap = std::abs(New - Old);
      Result.MarkRuns += Old;
      (New > Old ? Gained : Lost) += Gap;
      Result.Misplaced = std::max(Gained, Lost);
      if (Gap - RelativeSlack * Old <= Worst)
        continue;
      Worst = Gap - RelativeSlack * Old;
      Fault.Right = {Old, Old};
      Fault.Wrong = New;
      Fault.Proof = cat(Model.HasEntryCounts ? "" : "in 1000 calls, ", Subject,
                        countText(Old), " ", Unit, "; the new weights imply ",
                        countText(New));
    }
    return;
  }
}

FlowVerdict FlowJudge::judge() {
  Result.WhyUndecided = obstacleToFlow(Judged);
  if (Result.WhyUndecided.empty())
    solve();
  if (!HasJudgedCounts)
    judgeCopiedCounts(Judged, Kept, Result);
  judgeWholeFunctions(Judged, Result);
  return std::move(Result);
}

void FlowJudge::solve() {
  FlowModel Model(Judged, Kept, {});
  Solution Closest = Model.closest();
  if (!Closest) {
    Result.WhyUndecided =
        Closest.Kind == Solution::Infeasible
            ? "the counts that the pass was given do not add up"
            : "the solver cannot tell";
    return;
  }
  bool HasBranchWeights =
      llvm::any_of(Judged.After.Sites, [](const WeightSite &Site) {
        return Site.isTerminator() && Site.hasShares();
      });
  Result.Checked = HasBranchWeights ? Model.MarkCounts.size() : 0;
  for (const FlowModel::Pair &Mark : Model.MarkCounts)
    Result.MarkRuns += Model.countIn(Closest, Mark.Before);
  HasJudgedCounts = Model.keepsMarks(Closest);
  if (HasJudgedCounts)
    return judgeCounts(Judged, Kept, Model, Closest, /*KeepsFlow=*/true,
                       Result);

  FlowFault Fault;
  SiteSet Excused = guessesIn(Judged);
  if (!Excused.empty() && keepsMarks(Excused))
    Fault.Excuse = FlowFault::MarkedGuess;
  if (SiteSet Copies = copiedAverages(Judged);
      !Fault.Excuse && !Copies.empty()) {
    Excused.merge(Copies);
    if (keepsMarks(Excused))
      Fault.Excuse = FlowFault::CopiedAverage;
  }
  SiteSet Shown = Fault.Excuse ? SiteSet() : Excused;
  blame(Shown, Fault);
  prove(Shown, Fault);
  Result.Faults.push_back(std::move(Fault));

  // Wrong weights must not hide wrong counts.
  for (const WeightSite *Site : suspects(Excused))
    Excused.insert(Site);
  FlowModel Lenient(Judged, Kept, Excused);
  Solution Found = Lenient.closest();
  HasJudgedCounts = Lenient.keepsMarks(Found);
  if (HasJudgedCounts)
    judgeCounts(Judged, Kept, Lenient, Found, /*KeepsFlow=*/false, Result);
}

FlowVerdict judgeFlow(Step &Judged) { return FlowJudge(Judged).judge(); }

} // namespace miscount

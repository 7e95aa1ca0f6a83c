#include "oracles/weights/Estimates.h"
#include "formats/ir/IRSyntax.h"
#include "oracles/weights/Mixtures.h"
#include "oracles/weights/Tolerance.h"
#include "oracles/weights/flow/FlowVerdict.h"

namespace miscount {

static bool isReachedAlike(const StepRuns &Runs, const WeightSite &Old,
                           const WeightSite &New) {
  return Runs.areEqual(Runs.Before->reached(Old), Runs.After->reached(New));
}

/// Whether the pass has taken from \p Old only runs that all went one way.
static bool lostOnlyKnownRuns(const StepRuns &Runs, const WeightSite &Old,
                              const WeightSite &New) {
  // A loop may lose iterations that nothing depends on.
  if (!New.isTerminator() || Old.Weights != New.Weights || isInCycle(Old))
    return false;
  unsigned ChangedWays = 0;
  for (unsigned Way = 0; Way < New.ways(); ++Way) {
    Event Was = Runs.Before->way(Old, Way), Is = Runs.After->way(New, Way);
    if (!Runs.always([&](const auto &OldRun, const auto &NewRun) {
          return Is.in(NewRun) <= Was.in(OldRun);
        }))
      return false;
    ChangedWays += !Runs.areEqual(Was, Is);
  }
  return ChangedWays == 1;
}

static bool hasNewWeights(const Step &Judged) {
  return llvm::any_of(Judged.After.Sites, [&](const WeightSite &Site) {
    return Site.hasShares() && Judged.originsOf(Site).empty();
  });
}

/// Whether some branch is still there for only a part of its runs.
static bool hasSplitBranch(Step &Judged) {
  return llvm::any_of(Judged.After.Sites, [&](const WeightSite &Site) {
    return Site.isTerminator() && Site.hasShares() &&
           !Judged.originsOf(Site).empty() && !Judged.isUntouched(Site);
  });
}

/// Whether \p Switch has ways to one block, and has lost some of its runs.
static bool isBypassed(Step &Judged, const WeightSite &Switch) {
  ArrayRef<unsigned> To = Switch.Parent->Blocks[Switch.Block].Successors;
  return std::set(To.begin(), To.end()).size() < To.size() &&
         llvm::none_of(
             Judged.Before.Sites,
             [&](const WeightSite &Old) {
               return Old.isTerminator() && Old.hasShares() &&
                      isReachedAlike(Judged.runs(), Old, Switch);
             });
}

/// A copy's name starts with that of its original.
static bool isCopyOf(StringRef Name, StringRef Original) {
  return Name.consume_front(Original) &&
         (Name.empty() || !llvm::isAlpha(Name[0]));
}

/// The chances that \p Value may have of being true, if the conditions that the
/// input has weights for are independent. A pass may have inverted any of them.
static std::vector<double> independentChances(const Step &Judged,
                                              const ir::Function &F,
                                              StringRef Value, unsigned Depth,
                                              bool IsWhole) {
  std::vector<double> Chances;
  for (const WeightSite &Site : Judged.Before.Sites)
    if (!IsWhole && Site.hasShares() && Site.hasCondition() &&
        Site.ways() == 2 && isCopyOf(Value, Site.Condition))
      Chances.insert(Chances.end(), {shareOf(Site, 0), shareOf(Site, 1)});
  const ir::Instruction *Maker = nullptr;
  for (const ir::Block &B : F.Blocks)
    for (const ir::Instruction &I : B.Instructions)
      Maker = I.Result == Value ? &I : Maker;
  if (!Maker || !Depth ||
      !llvm::is_contained({"and", "or", "select", "xor", "freeze"},
                          Maker->Opcode))
    return Chances;

  std::vector<StringRef> Operands = ir::splitList(Maker->Operation);
  for (StringRef &Operand : Operands)
    Operand = Operand.substr(Operand.rfind(' ') + 1);
  bool IsOr = Maker->Opcode == "or" ||
              (Maker->Opcode == "select" && Operands[1] == "true");
  llvm::erase_if(Operands, [](StringRef Name) { return Name[0] != '%'; });
  auto Of = [&](StringRef Operand) {
    return independentChances(Judged, F, Operand, Depth - 1,
                              IsWhole && Operands.size() == 1);
  };
  bool IsXor = Maker->Opcode == "xor";
  if (Operands.size() == 1)
    for (double Chance : Of(Operands[0]))
      Chances.push_back(IsXor ? 1 - Chance : Chance);
  if (Operands.size() != 2 || IsXor)
    return Chances;
  constexpr size_t MostChances = 256;
  std::vector<double> OfSecond = Of(Operands[1]);
  for (double First : Of(Operands[0]))
    for (double Second : OfSecond)
      if (Chances.size() < MostChances)
        Chances.push_back(IsOr ? First + Second - First * Second
                               : First * Second);
  return Chances;
}

static bool assumesIndependence(const Step &Judged, const WeightSite &Site) {
  Range Share = roundedShareOf(Site, 0);
  return Site.ways() == 2 &&
         llvm::any_of(
             independentChances(Judged, *Site.Parent, Site.Condition, 5, true),
             [&](double Chance) { return Share.nearestTo(Chance) == Chance; });
}

StringRef whyEstimated(Step &Judged, const WeightSite &Decision) {
  if (Decision.IsGuess || Judged.Before.hasGuess())
    return "some weights are marked as expected";
  // An estimate has to keep the totals at least.
  for (const FlowFault &Fault : Judged.flow().Faults)
    if (Fault.Kind == FlowFault::Flow && !Fault.Excuse && !Fault.IsShared &&
        Fault.Site == &Decision)
      return "";
  if (Judged.Kind.DividesIterations)
    return "the profile has only a loop's mean trip count";

  if (copiedAverages(Judged).count(&Decision))
    return "the profile has only the average of all copies";

  const StepRuns &Runs = Judged.runs();
  std::vector<const WeightSite *> Origins = Judged.originsOf(Decision);
  bool HasOneOrigin = Origins.size() == 1;
  // Unrelated branches often have equal weights, such as all or nothing.
  for (bool AllowsCopies : {true, false}) {
    auto TestsOther = [&](const WeightSite *Origin) {
      return AllowsCopies ? !isCopyOf(Decision.Condition, Origin->Condition)
                          : Decision.Condition != Origin->Condition;
    };
    if (!llvm::all_of(Origins, TestsOther))
      llvm::erase_if(Origins, TestsOther);
  }
  if (!Origins.empty()) {
    bool IsOnlyCopy = HasOneOrigin &&
                      Judged.After.weightedLike(Decision).size() == 1 &&
                      !Judged.Kind.CopiesFunctions && !Judged.Kind.CopiesLoops;
    bool HadAll = IsOnlyCopy && !hasNewWeights(Judged) &&
                  lostOnlyKnownRuns(Runs, *Origins[0], Decision);
    for (const WeightSite *Origin : Origins)
      HadAll |= isReachedAlike(Runs, *Origin, Decision);
    return HadAll ? "" : "the pass has copied or moved an average";
  }
  if (Decision.isTerminator() && hasSplitBranch(Judged))
    return "the pass has split the runs of a branch, and had only their "
           "average";
  if (Decision.Kind == WeightSite::Switch && isBypassed(Judged, Decision) &&
      Judged.mixtures().allowsByBlock(Decision))
    return "the pass knows which block the runs that it took went to, and not "
           "by which case";
  if (assumesIndependence(Judged, Decision))
    return "the pass takes the conditions to be independent";
  if (Judged.lacksWeights())
    return "a branch that the pass was given has no weights";
  return "";
}

} // namespace miscount

// A pass that leaves the code alone has learnt nothing about how it runs. That
// needs no true counts, so it also holds for the noisy ones of real programs.
#include "oracles/weights/UntouchedBranches.h"
#include "oracles/weights/Tolerance.h"

namespace miscount {

static const Rule UntouchedRule(
    "weights-determined", "untouched", Rule::Invariant,
    "A pass that changes no instruction of a function keeps its ratios, and no "
    "pass swaps the weights of a branch or a select that it leaves as it was.");

/// Attribute groups are numbered anew in each module.
static StringRef codeOf(const ir::Instruction &I) {
  return I.Operation.split(" #").first;
}

static bool haveSameCode(const ir::Function &A, const ir::Function &B) {
  auto AreSame = [](const ir::Block &X, const ir::Block &Y) {
    return llvm::equal(llvm::map_range(X.Instructions, codeOf),
                       llvm::map_range(Y.Instructions, codeOf));
  };
  return std::equal(A.Blocks.begin(), A.Blocks.end(), B.Blocks.begin(),
                    B.Blocks.end(), AreSame);
}

/// The instructions that decide when \p Site is reached and which way it goes.
static std::multiset<StringRef> surroundingsOf(const WeightSite &Site) {
  std::multiset<StringRef> Around;
  for (const ir::Block &B : Site.Parent->Blocks) {
    if (llvm::is_contained(B.Successors, Site.Block))
      Around.insert(codeOf(B.terminator()));
    for (const ir::Instruction &I : B.Instructions)
      if (!I.Result.empty() && I.Result == Site.Condition)
        Around.insert(codeOf(I));
  }
  return Around;
}

static bool haveSameShares(const WeightSite &A, const WeightSite &B) {
  constexpr double Rounding = 0.01;
  for (unsigned Way = 0; Way < A.ways(); ++Way)
    if (std::abs(shareOf(A, Way) - shareOf(B, Way)) > Rounding)
      return false;
  return true;
}

static auto placeOf(const WeightSite &Site) {
  return std::tuple(StringRef(Site.Parent->Name),
                    Site.Parent->Blocks[Site.Block].Label, codeOf(*Site.I));
}

unsigned checkUntouchedBranches(Step &Judged, StepReporter &Report) {
  unsigned Kept = 0;
  std::map<decltype(placeOf({})), const WeightSite *> Given;
  for (const WeightSite &Site : Judged.Before.Sites)
    if (Site.hasShares())
      Given[placeOf(Site)] = &Site;
  std::map<const ir::Function *, bool> KeepsCode;
  for (const WeightSite &Site : Judged.After.Sites) {
    auto Found = Site.hasShares() ? Given.find(placeOf(Site)) : Given.end();
    if (Found == Given.end() || Found->second->ways() != Site.ways())
      continue;
    const WeightSite &Old = *Found->second;
    if (haveSameShares(Old, Site)) {
      ++Kept;
      continue;
    }
    auto [Same, IsNew] = KeepsCode.try_emplace(Site.Parent);
    if (IsNew)
      Same->second = haveSameCode(*Old.Parent, *Site.Parent);
    // Code that moves between functions may change how often each way is taken.
    bool IsAlone = Judged.Before.Functions.size() == 1;
    bool IsSwapped = Site.ways() == 2 && Site.hasCondition() &&
                     llvm::equal(Site.Weights, llvm::reverse(Old.Weights)) &&
                     surroundingsOf(Old) == surroundingsOf(Site);
    if (!(Same->second && IsAlone) && !IsSwapped)
      continue;
    Grievance Wrong = wrongWeightsAt(Judged, Site);
    Wrong.Expected = Old.weightText() + ", as before the pass";
    Wrong.Proof =
        Same->second
            ? "the pass changed no instruction of the function"
            : "it has the same condition, and is reached in the same way";
    Report.provenBug(UntouchedRule, Judged, Wrong);
  }
  return Kept;
}

} // namespace miscount

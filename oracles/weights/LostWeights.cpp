#include "oracles/weights/LostWeights.h"

namespace miscount {

namespace {

/// The sites of one kind on one side.
struct Census {
  int Weighted = 0;
  std::vector<const WeightSite *> Bare;

  template <typename Predicate> Census(const Side &Code, Predicate IsOfKind) {
    for (const WeightSite &Site : Code.Sites)
      if (IsOfKind(Site) && Site.Weights.empty())
        Bare.push_back(&Site);
      else
        Weighted += IsOfKind(Site);
  }
};

} // namespace

LostWeights::LostWeights(const Step &Judged) {
  const Side &Before = Judged.Before, &After = Judged.After;
  auto Add = [&](const Census &Old, const Census &New, int AtMost) {
    int Lost = std::min(int(New.Bare.size()) - int(Old.Bare.size()), AtMost);
    if (Lost <= 0)
      return;
    Count += Lost;
    for (const WeightSite *Bare : New.Bare)
      if (!Site && llvm::none_of(Old.Bare, [&](const WeightSite *Given) {
            return Given->I->Operation == Bare->I->Operation;
          }))
        Site = Bare;
    Site = Site ? Site : New.Bare.back();
    Function = Site->Parent;
  };
  auto IsBranch = [](const WeightSite &Each) {
    return Each.isTerminator() && Each.hasCondition();
  };
  auto IsSelect = [](const WeightSite &Each) {
    return Each.Kind == WeightSite::Select && Each.hasCondition();
  };
  Census OldBranches(Before, IsBranch), NewBranches(After, IsBranch);
  Census OldSelects(Before, IsSelect), NewSelects(After, IsSelect);
  int Had = OldBranches.Weighted + OldSelects.Weighted;
  Add(OldBranches, NewBranches, Had ? INT_MAX : 0);
  // Many a select is only arithmetic, and never had weights.
  Add(OldSelects, NewSelects, Had - NewBranches.Weighted - NewSelects.Weighted);
  for (WeightSite::KindType Kind :
       {WeightSite::Call, WeightSite::IndirectCall}) {
    auto IsCall = [&](const WeightSite &Each) { return Each.Kind == Kind; };
    Census Old(Before, IsCall), New(After, IsCall);
    // Where every target has been promoted, there is nothing left to list.
    bool IsPromoted = Kind == WeightSite::IndirectCall &&
                      NewBranches.Weighted > OldBranches.Weighted;
    Add(Old, New, IsPromoted ? 0 : Old.Weighted - New.Weighted);
  }

  bool HadCounts = llvm::all_of(Before.Functions, [&](const ir::Function *F) {
    return Before.M->entryCount(*F);
  });
  for (const ir::Function *F : After.Functions)
    if (const ir::Function *Old = Before.function(F->Name);
        !After.M->entryCount(*F) &&
        (Old ? Before.M->entryCount(*Old).has_value() : HadCounts)) {
      ++Count;
      Function = Function ? Function : F;
    }
}

} // namespace miscount

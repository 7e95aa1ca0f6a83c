#include "oracles/weights/Counterparts.h"
#include "oracles/weights/PassSteps.h"
#include "oracles/weights/Tolerance.h"
#include <numeric>

namespace miscount {

std::vector<uint64_t> Counterpart::oldWeights() const {
  std::vector<uint64_t> Weights;
  for (unsigned Way : OldWays)
    Weights.push_back(Old->Weights[Way]);
  return Weights;
}

static bool isNamed(const ir::Block &B) {
  return !B.Label.empty() && !llvm::isDigit(B.Label[0]);
}

/// Blocks go by their positions, since those without a name are renumbered.
static bool haveSamePlace(const ir::Block &A, const ir::Block &B) {
  return (!isNamed(A) || A.Label == B.Label) &&
         std::is_permutation(A.Successors.begin(), A.Successors.end(),
                             B.Successors.begin(), B.Successors.end());
}

static bool doAlike(const ir::Block &A, const ir::Block &B) {
  return std::equal(A.Instructions.begin(), A.Instructions.end(),
                    B.Instructions.begin(), B.Instructions.end(),
                    [](const ir::Instruction &X, const ir::Instruction &Y) {
                      return X.Opcode == Y.Opcode && X.Callee == Y.Callee;
                    });
}

/// The instructions that decide when \p Site is reached and which way it goes.
static std::multiset<StringRef> surroundingsOf(const WeightSite &Site) {
  std::multiset<StringRef> Around = {codeOf(*Site.I)};
  for (const ir::Block &B : Site.Parent->Blocks) {
    if (llvm::is_contained(B.Successors, Site.Block))
      Around.insert(codeOf(B.terminator()));
    for (const ir::Instruction &I : B.Instructions)
      if (!I.Result.empty() && I.Result == Site.Condition)
        Around.insert(codeOf(I));
  }
  return Around;
}

static bool goesByTruth(const WeightSite &Site) {
  return Site.hasCondition() && Site.Kind != WeightSite::Switch;
}

static Counterpart relate(const WeightSite &Old, const WeightSite &New,
                          std::vector<unsigned> OldWays) {
  std::vector<double> Was, Is;
  for (auto [Way, OldWay] : llvm::enumerate(OldWays)) {
    Was.push_back(shareOf(Old, OldWay));
    Is.push_back(shareOf(New, Way));
  }
  auto Agree = [&](double Rounding) {
    return std::equal(
        Was.begin(), Was.end(), Is.begin(),
        [&](double A, double B) { return std::abs(A - B) <= Rounding; });
  };
  if (Agree(0.01))
    return {Counterpart::Kept, &Old, std::move(OldWays)};
  llvm::sort(Was);
  llvm::sort(Is);
  return {Agree(1e-6) ? Counterpart::Reversed : Counterpart::Reweighted, &Old,
          std::move(OldWays)};
}

static Counterpart relate(const WeightSite &Old, const WeightSite &New,
                          bool IsTurned) {
  std::vector<unsigned> OldWays(New.ways());
  std::iota(OldWays.begin(), OldWays.end(), 0);
  if (IsTurned)
    std::swap(OldWays[0], OldWays[1]);
  return relate(Old, New, std::move(OldWays));
}

/// The weights of \p Site, with that of its condition's plain form first.
static std::vector<uint64_t> weightsIfTrue(const WeightSite &Site,
                                           Condition Tested) {
  return relate(Site, Site, goesByTruth(Site) && Tested.IsNegated).oldWeights();
}

/// The way of each case's value, and that of the default under no value.
static std::map<StringRef, unsigned> waysByValue(const WeightSite &Switch) {
  std::map<StringRef, unsigned> Ways = {{"", 0}};
  for (StringRef Line :
       llvm::drop_begin(llvm::split(Switch.I->Operation, '\n')))
    if (Line.contains(','))
      Ways.emplace(Line.split(',').first.rsplit(' ').second, Ways.size());
  return Ways;
}

Counterparts::Counterparts(const Step &Judged) : Judged(Judged) {
  std::map<const ir::Function *, Conditions> Given;
  for (const ir::Function *Old : Judged.Before.Functions) {
    const Conditions &InOld = Given.try_emplace(Old, *Old).first->second;
    if (const ir::Function *New = Judged.After.function(Old->Name)) {
      bool KeepsGraph =
          std::equal(Old->Blocks.begin(), Old->Blocks.end(),
                     New->Blocks.begin(), New->Blocks.end(), haveSamePlace);
      ByResult.emplace(New, FunctionPair{InOld, Conditions(*New), KeepsGraph,
                                         haveSameCode(*Old, *New)});
    }
  }
  for (const ir::Function *New : Judged.After.Functions)
    if (!ByResult.count(New))
      ByResult.emplace(New, FunctionPair{Conditions(*New), Conditions(*New)});
  for (const WeightSite &Site : Judged.Before.Sites) {
    if (!Site.hasShares())
      continue;
    Condition Tested = Given.at(Site.Parent).of(Site.Condition);
    ByWeightsIfTrue.emplace(weightsIfTrue(Site, Tested),
                            std::pair(Tested.Form, &Site));
    if (auto Both = ByResult.find(Judged.After.M->function(Site.Parent->Name));
        Both != ByResult.end()) {
      Both->second.ByBlock.emplace(Site.Block, &Site);
      Both->second.ByForm.emplace(Tested.Form, &Site);
      if (const ir::Block &B = Site.Parent->Blocks[Site.Block];
          Site.isTerminator() && isNamed(B))
        Both->second.ByLabel[B.Label] = &Site;
    }
  }
}

/// Whether the pass has swapped the successors of a branch. Absent if it may
/// have swapped the positions of those blocks instead.
static std::optional<bool> swapsSuccessors(const WeightSite &Old,
                                           const WeightSite &New) {
  ArrayRef<ir::Block> Was = Old.Parent->Blocks, Is = New.Parent->Blocks;
  ArrayRef<unsigned> To = Is[New.Block].Successors;
  if (To[0] == To[1] ||
      (!isNamed(Was[To[0]]) && doAlike(Was[To[0]], Is[To[1]]) &&
       doAlike(Was[To[1]], Is[To[0]])))
    return std::nullopt;
  return Was[Old.Block].Successors[0] != To[0];
}

/// For a function whose blocks and edges are as they were.
std::optional<Counterpart>
Counterparts::inPlace(const WeightSite &Decision,
                      const FunctionPair &Both) const {
  for (auto [Block, Old] :
       llvm::make_range(Both.ByBlock.equal_range(Decision.Block))) {
    if (Old->Kind != Decision.Kind || Old->Index != Decision.Index ||
        goesByTruth(*Old) != goesByTruth(Decision))
      continue;
    Condition Was = Both.Old.of(Old->Condition),
              Is = Both.New.of(Decision.Condition);
    std::optional<bool> IsTurned;
    if (!goesByTruth(Decision)) {
      if (Old->Parent->Blocks[Block].Successors ==
          Decision.Parent->Blocks[Block].Successors)
        IsTurned = false;
    } else if (Decision.isTerminator()) {
      IsTurned = swapsSuccessors(*Old, Decision);
    }
    if (Both.KeepsCode) {
      IsTurned = false;
    } else if (goesByTruth(Decision) && Was.Form == Is.Form && !Is.IsMerged) {
      bool IsNegated = Was.IsNegated != Is.IsNegated;
      if (IsTurned == !IsNegated)
        break;
      IsTurned = IsNegated;
    }
    if (!IsTurned)
      break;
    Counterpart Found = relate(*Old, Decision, *IsTurned);
    // Code that moves between functions may change how often a way is taken.
    bool IsAlone = Judged.Before.Functions.size() == 1;
    // A loop may run less often under a test that looks the same.
    Found.IsInPlace = IsAlone && Was.Form == Is.Form &&
                      Found.Relation == Counterpart::Reweighted &&
                      !isInCycle(Decision);
    if (Both.KeepsCode && IsAlone)
      Found.Proof = "the pass changed no instruction of the function";
    else if (Found.Relation == Counterpart::Reversed)
      Found.Proof = "the function has the blocks and edges that it had";
    return Found;
  }
  return std::nullopt;
}

/// Whether \p New has the ways of \p Old crosswise, by the labels that they
/// still lead to. Absent if none is left to tell.
static std::optional<bool> turnsLabels(const WeightSite &Old,
                                       const WeightSite &New) {
  auto LabelOf = [](const WeightSite &Site, unsigned Way) {
    ArrayRef<ir::Block> Blocks = Site.Parent->Blocks;
    const ir::Block &To = Blocks[Blocks[Site.Block].Successors[Way]];
    return isNamed(To) ? std::optional(To.Label) : std::nullopt;
  };
  if (Old.Kind != New.Kind || Old.ways() != 2 || New.ways() != 2)
    return std::nullopt;
  bool IsStraight = false, IsCrossed = false;
  for (unsigned Way = 0; Way < New.ways(); ++Way)
    if (std::optional<StringRef> Label = LabelOf(New, Way)) {
      IsStraight |= Label == LabelOf(Old, Way);
      IsCrossed |= Label == LabelOf(Old, 1 - Way);
    }
  return IsStraight == IsCrossed ? std::nullopt : std::optional(IsCrossed);
}

/// A switch on the same value with the same cases, in any order.
Counterpart Counterparts::ofSwitch(const WeightSite &Switch,
                                   const FunctionPair &Both) const {
  std::map<StringRef, unsigned> Is = waysByValue(Switch);
  Counterpart Best;
  for (auto [Form, Old] : llvm::make_range(
           Both.ByForm.equal_range(Both.New.of(Switch.Condition).Form))) {
    if (Old->Kind != WeightSite::Switch || Old->ways() != Switch.ways())
      continue;
    std::map<StringRef, unsigned> Was = waysByValue(*Old);
    if (Is.size() != Switch.ways() ||
        !llvm::equal(llvm::make_first_range(Was), llvm::make_first_range(Is)))
      continue;
    std::vector<unsigned> OldWays(Switch.ways());
    for (auto [Value, Way] : Is)
      OldWays[Way] = Was[Value];
    Counterpart Found = relate(*Old, Switch, std::move(OldWays));
    if (Found.Relation == Counterpart::Kept)
      return Found;
    if (Found.Relation == Counterpart::Reversed && Both.KeepsGraph &&
        Old->Block == Switch.Block)
      Found.Proof = "the function has the blocks and edges that it had";
    if (Best.Proof.empty())
      Best = Found;
  }
  return Best;
}

Counterpart Counterparts::of(const WeightSite &Decision) const {
  const FunctionPair &Both = ByResult.at(Decision.Parent);
  if (Decision.Kind == WeightSite::Switch && !Both.KeepsCode)
    if (Counterpart Found = ofSwitch(Decision, Both); Found.Old)
      return Found;
  std::optional<Counterpart> Placed =
      Both.KeepsGraph ? inPlace(Decision, Both) : std::nullopt;
  // Selects come and go within a block, so their positions say less.
  if (Placed && (Decision.isTerminator() || Both.KeepsCode))
    return *Placed;

  Condition Tested = Both.New.of(Decision.Condition);
  Counterpart Best = Placed.value_or(Counterpart());
  for (auto [Form, Old] :
       llvm::make_range(Both.ByForm.equal_range(Tested.Form))) {
    if (!goesByTruth(*Old) || !goesByTruth(Decision))
      continue;
    Counterpart Found =
        relate(*Old, Decision,
               Both.Old.of(Old->Condition).IsNegated != Tested.IsNegated);
    if (Found.Relation == Counterpart::Kept)
      return Found;
    if (Found.Relation != Counterpart::Reversed || Tested.IsMerged ||
        Best.Relation == Counterpart::Reversed)
      continue;
    Best = Found;
    if (surroundingsOf(*Old) == surroundingsOf(Decision))
      Best.Proof = "it has the same condition, and is reached in the same way";
  }
  if (Best.Relation != Counterpart::None)
    return Best;
  if (const WeightSite *Old =
          Both.ByLabel.lookup(Decision.Parent->Blocks[Decision.Block].Label))
    if (std::optional<bool> IsTurned = turnsLabels(*Old, Decision))
      return relate(*Old, Decision, *IsTurned);
  // An inlined or outlined decision tests other values.
  auto Same = ByWeightsIfTrue.find(weightsIfTrue(Decision, Tested));
  if (Same != ByWeightsIfTrue.end() &&
      (Same->second.first == Tested.Form ||
       Same->second.second->Parent->Name != Decision.Parent->Name))
    return {Counterpart::Kept, Same->second.second};
  return {};
}

} // namespace miscount

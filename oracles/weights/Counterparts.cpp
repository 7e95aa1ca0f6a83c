#include "oracles/weights/Counterparts.h"
#include "oracles/weights/Tolerance.h"

namespace miscount {

std::vector<uint64_t> Counterpart::oldWeights() const {
  std::vector<uint64_t> Weights = Old->Weights;
  if (IsTurned)
    std::reverse(Weights.begin(), Weights.end());
  return Weights;
}

/// Attribute groups are numbered anew in each module.
static StringRef codeOf(const ir::Instruction &I) {
  return I.Operation.split(" #").first;
}

static bool haveSameCode(const ir::Block &A, const ir::Block &B) {
  return llvm::equal(llvm::map_range(A.Instructions, codeOf),
                     llvm::map_range(B.Instructions, codeOf));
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
                          bool IsTurned) {
  auto Agree = [&](bool Crosswise, double Rounding) {
    return llvm::all_of(llvm::seq(0u, New.ways()), [&](unsigned Way) {
      return std::abs(shareOf(Old, Crosswise ? 1 - Way : Way) -
                      shareOf(New, Way)) <= Rounding;
    });
  };
  return {Agree(IsTurned, 0.01) ? Counterpart::Kept
          : goesByTruth(New) && Agree(!IsTurned, 1e-6)
              ? Counterpart::Reversed
              : Counterpart::Reweighted,
          &Old, IsTurned};
}

/// The weights of \p Site, with that of its condition's plain form first.
static std::vector<uint64_t> weightsIfTrue(const WeightSite &Site,
                                           Condition Tested) {
  return Counterpart{Counterpart::Kept, &Site,
                     goesByTruth(Site) && Tested.IsNegated}
      .oldWeights();
}

Counterparts::Counterparts(const Step &Judged) : Judged(Judged) {
  std::map<const ir::Function *, Conditions> Given;
  for (const ir::Function *Old : Judged.Before.Functions) {
    const Conditions &InOld = Given.try_emplace(Old, *Old).first->second;
    if (const ir::Function *New = Judged.After.function(Old->Name)) {
      auto Each = [&](auto Holds) {
        return std::equal(Old->Blocks.begin(), Old->Blocks.end(),
                          New->Blocks.begin(), New->Blocks.end(), Holds);
      };
      ByResult.emplace(New,
                       FunctionPair{InOld, Conditions(*New),
                                    Each(haveSamePlace), Each(haveSameCode)});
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
    Found.IsInPlace = Judged.Before.Functions.size() == 1;
    if (Both.KeepsCode && Found.IsInPlace)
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
  if (Old.Kind != New.Kind || Old.ways() != New.ways())
    return std::nullopt;
  bool IsStraight = false, IsCrossed = false;
  for (unsigned Way = 0; Way < New.ways(); ++Way)
    if (std::optional<StringRef> Label = LabelOf(New, Way)) {
      IsStraight |= Label == LabelOf(Old, Way);
      IsCrossed |= goesByTruth(New) && Label == LabelOf(Old, 1 - Way);
    }
  return IsStraight == IsCrossed ? std::nullopt : std::optional(IsCrossed);
}

Counterpart Counterparts::of(const WeightSite &Decision) const {
  const FunctionPair &Both = ByResult.at(Decision.Parent);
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
  // An inlined or outlined decision tests other values, and a switch has no
  // plain form.
  auto Same = ByWeightsIfTrue.find(weightsIfTrue(Decision, Tested));
  if (Same != ByWeightsIfTrue.end() &&
      (Same->second.first == Tested.Form ||
       Same->second.second->Parent->Name != Decision.Parent->Name))
    return {Counterpart::Kept, Same->second.second};
  return {};
}

} // namespace miscount

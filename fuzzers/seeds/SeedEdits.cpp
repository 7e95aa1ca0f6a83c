#include "fuzzers/seeds/SeedEdits.h"
#include "cases/TargetDefinition.h"
#include "cases/kernel/Kernel.h"
#include "cases/program/Program.h"
#include "formats/ir/WeightSites.h"
#include "fuzzers/seeds/CodeEdits.h"
#include "harness/Pipelines.h"

namespace miscount {

/// Those with samples, as only they show what a loader does; or else all.
static std::vector<const ir::Function *> functionsToEdit(const ir::Module &M,
                                                         StringRef Profile) {
  std::vector<const ir::Function *> Defined, Sampled;
  for (const ir::Function &F : M.Functions)
    if (!F.Blocks.empty()) {
      Defined.push_back(&F);
      if (Profile.contains(F.Name))
        Sampled.push_back(&F);
    }
  return Sampled.empty() ? Defined : Sampled;
}

static void copyInstruction(const ir::Module &M, const ir::Function &F,
                            bool CopiesAccesses, Random &Rng,
                            ir::Edit &Change) {
  std::vector<const ir::Instruction *> Candidates;
  for (const ir::Block &B : F.Blocks)
    for (const ir::Instruction &I : B.Instructions)
      if ((I.isCall() && I.Opcode == "call" && !I.IsMustTail) ||
          (CopiesAccesses && (I.Opcode == "load" || I.Opcode == "store")))
        Candidates.push_back(&I);
  if (Candidates.empty())
    return;
  const ir::Instruction &I = *Rng.element(Candidates);
  // The text only grows, so its size is a name that no earlier copy has.
  Change.insertAfter(I.Text.take_front(0),
                     cat("  ",
                         I.Result.empty() ? "" : cat("%copy.", M.Text.size()),
                         I.Text.ltrim().drop_front(I.Result.size()), "\n"));
}

static void moveLines(const ir::Module &M, const ir::Function &F, Random &Rng,
                      ir::Edit &Change) {
  std::vector<StringRef> Lines;
  for (ir::NodeId Id : M.nodesOfKind(ir::NodeKind::Location))
    if (StringRef Line = ir::field(M.node(Id), "line");
        M.subprogramOf(Id) == F.Subprogram && leadingNumber(Line))
      Lines.push_back(Line);
  if (Lines.empty())
    return;
  uint64_t First = leadingNumber(Rng.element(Lines)),
           By = Rng.pick({1, 1, 2, 7, 100});
  for (StringRef Line : Lines)
    if (leadingNumber(Line) >= First)
      Change.replace(Line, cat(leadingNumber(Line) + By));
}

static uint64_t otherCount(uint64_t Count, Random &Rng) {
  return Rng.percent(10)
             ? Rng.boundary()
             : Rng.pick<uint64_t>({0, 1, Count / 2, Count + 1, Count * 10});
}

/// For a seed that has weights in place of a profile.
static void changeWeights(const ir::Module &M, const ir::Function &F,
                          bool KeepsRatio, Random &Rng,
                          ir::ProfileEdit &Change) {
  std::vector<ir::WeightSite> Sites = ir::weightSitesOf(M, F);
  llvm::erase_if(Sites,
                 [](const ir::WeightSite &Site) { return !Site.hasShares(); });
  if (Sites.empty())
    return;
  ir::WeightSite &Site = Rng.element(Sites);
  uint64_t Factor =
      Rng.between(1, UINT32_MAX / *llvm::max_element(Site.Weights));
  uint64_t &Chosen = Rng.element(Site.Weights);
  if (KeepsRatio)
    for (uint64_t &Weight : Site.Weights)
      Weight *= Factor;
  else
    Chosen = std::min<uint64_t>(otherCount(Chosen, Rng), UINT32_MAX);
  Change.set(*Site.I, ir::branchWeightsNode(Site.Weights));
}

static void editModule(const SeedEdit &Asked, Case &C, Random &Rng) {
  if (C.IsMIR || C.Modules.empty())
    return;
  ir::Module M(C.Modules[0]);
  std::vector<const ir::Function *> Functions = functionsToEdit(M, C.Profile);
  if (Functions.empty())
    return;
  const ir::Function &F = *Functions[Asked.Where % Functions.size()];
  ir::ProfileEdit Change(M);
  if (Asked.What == SeedEdit::CopyInstruction)
    copyInstruction(M, F, definitionOf(C.Kind).Judges == Topic::Schedules, Rng,
                    Change);
  else if (Asked.What == SeedEdit::MoveLines)
    moveLines(M, F, Rng, Change);
  else if (Asked.What >= SeedEdit::ChangeConstant)
    editCode(Asked.What, M, F, Rng, Change);
  else
    changeWeights(M, F, Asked.What == SeedEdit::ScaleCounts, Rng, Change);
  C.Modules[0] = Change.apply();
}

static void editProfile(const SeedEdit &Asked, Case &C, Random &Rng) {
  std::optional<Profile> Counts =
      llvm::expectedToOptional(Profile::parse(C.Profile));
  std::vector<Samples *> All;
  if (Counts)
    Counts->forEach([&](Samples &S) {
      if (!S.Body.empty())
        All.push_back(&S);
    });
  if (!Counts || All.empty())
    return;
  Samples &S = *All[Asked.Where % All.size()];
  auto Line = std::next(S.Body.begin(), Rng.below(S.Body.size()));
  if (Asked.What == SeedEdit::ScaleCounts) {
    unsigned Shift = Rng.pick({1, 4, 12, 24});
    S.Head = std::min(S.Head, UINT64_MAX >> 26) << Shift;
    for (Record &Each : llvm::make_second_range(S.Body))
      Each.Count = std::min(Each.Count, UINT64_MAX >> 26) << Shift;
  } else if (Asked.What == SeedEdit::ChangeCount) {
    Line->second.Count = otherCount(Line->second.Count, Rng);
  } else if (!S.Inlinees.empty() && Rng.percent(50)) {
    S.Inlinees.erase(
        std::next(S.Inlinees.begin(), Rng.below(S.Inlinees.size())));
  } else if (S.Body.size() > 1) {
    S.Body.erase(Line);
  }
  for (Samples &Root : Counts->Functions)
    Root.sumTotals();
  C.Profile = Counts->text();
}

static void changeFormat(Case &C, const Capabilities &Caps, Random &Rng) {
  StringRef Text = C.Profile;
  if (Text.empty() || isBinaryProfile(Text))
    return;
  ProfileEncoding &Encoding = C.Encoding;
  Encoding.Compressed = Caps.Profiles.Compression && Rng.percent(30);
  Encoding.MD5Names =
      Caps.ProfileFlags && C.Remapping.empty() && Rng.percent(30);
  // Plain binary has no room for contexts, checksums and attributes.
  bool IsRich = Text.starts_with("[") || Text.contains(" !");
  Encoding.Format = Encoding.needsExtBinary() || IsRich || Rng.percent(50)
                        ? ProfileFormat::ExtBinary
                        : ProfileFormat::Binary;
}

static void addPass(Case &C, Random &Rng) {
  static constexpr StringRef Copying[] = {"function(jump-threading)",
                                          "function(loop-unroll)",
                                          "function(loop(loop-rotate))",
                                          "function(callsite-splitting)",
                                          "function(simplifycfg)",
                                          "function(sroa)",
                                          "function(tailcallelim)",
                                          "cgscc(inline)",
                                          "always-inline"};
  const TargetDefinition &Definition = definitionOf(C.Kind);
  if (C.IsMIR || Definition.LastStage > TargetDefinition::CodeGenerator)
    return;
  auto [Preparing, Loading] = splitPasses(C.Passes);
  std::vector<std::string> Parts = {Preparing, Rng.element(Copying).str(),
                                    Loading};
  if (Definition.AddsPassesAfterLoader)
    std::swap(Parts[1], Parts[2]);
  llvm::erase(Parts, "");
  C.Passes = llvm::join(Parts, ",");
}

static void addOption(Case &C, Harness &LLVM, Random &Rng) {
  const TargetDefinition &Definition = definitionOf(C.Kind);
  if (!Definition.SeedOptions)
    return;
  ArrayRef<StringRef> Choices = Definition.SeedOptions();
  // The user's own options stand.
  for (StringRef Flag : llvm::split(Rng.element(Choices), ' '))
    if (StringRef Name = FlagList::nameOf(Flag);
        LLVM.knowsOption(Name) && !C.Flags.value(Name))
      C.Flags.push_back(Flag.str());
}

void applyEdit(const SeedEdit &Change, Case &C, Harness &LLVM) {
  Random Rng(Change.How);
  switch (Change.What) {
  case SeedEdit::CopyInstruction:
  case SeedEdit::MoveLines:
  case SeedEdit::ChangeConstant:
  case SeedEdit::ChangePredicate:
  case SeedEdit::SwapWays:
  case SeedEdit::AddCall:
  case SeedEdit::ShareCondition:
    return editModule(Change, C, Rng);
  case SeedEdit::ChangeCount:
  case SeedEdit::ScaleCounts:
  case SeedEdit::DropRecord:
    return (C.Profile.empty() ? editModule : editProfile)(Change, C, Rng);
  case SeedEdit::ChangeFormat:
    return changeFormat(C, LLVM.capabilities(), Rng);
  case SeedEdit::AddPass:
    return addPass(C, Rng);
  case SeedEdit::AddOption:
    return addOption(C, LLVM, Rng);
  }
}

} // namespace miscount

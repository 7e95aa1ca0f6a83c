// The twins of same-profile in which the profile is older than the code.
#include "formats/ir/IRSyntax.h"
#include "oracles/Rule.h"
#include "oracles/loader/Equivalents.h"
#include "oracles/loader/ProfileShape.h"
#include "oracles/loader/stale/Anchors.h"
#include "oracles/loader/stale/MovedCode.h"

namespace miscount {

/// Drops the records of functions outside \p M that nest one of its own.
static void dropForeignCallers(Profile &Counts, const ir::Module &M) {
  std::set<std::string> InModule = profileNamesIn(M);
  llvm::erase_if(Counts.Functions, [&](const Samples &Root) {
    bool Nests = false;
    forEachInlinee(Root,
                   [&](const Samples &S) { Nests |= InModule.count(S.Name); });
    return Nests && !InModule.count(Root.Name);
  });
}

/// Turns stale matching on for both sides. False if it cannot restore records.
static bool enableMatching(TwinPair &Pair, const ir::Module &M, Subject &Subj) {
  const Profile &Counts = Pair.BaseCounts;
  if (Counts.isContextSensitive() ||
      !(Counts.isProbeBased() ||
        goesByPlainLines(M, Counts, Pair.Base.Flags, Pair.Base.Encoding)) ||
      !Subj.S.LLVM.knowsOption("salvage-stale-profile") ||
      !Pair.Base.Remapping.empty() ||
      Pair.Base.Flags.value("salvage-stale-profile-max-callsites"))
    return false;
  Pair.setFlag("-salvage-stale-profile");
  // An LLVM that looks for renamed functions may read these, or may not.
  if (Pair.Base.Flags.isOn("salvage-unused-profile") &&
      Pair.Twin.Encoding.Format == ProfileFormat::ExtBinary) {
    dropForeignCallers(Pair.BaseCounts, M);
    Pair.TwinCounts = Pair.BaseCounts;
  }
  return true;
}

/// Fuzzing takes one of the variants, and a check takes each.
static bool moveRecords(TwinPair &Pair, const ir::Module &M, Subject &Subj,
                        Shift How) {
  bool TakesEach = Subj.isThorough();
  How.Variant = TakesEach ? Pair.Variant : M.Text.size();
  unsigned Variants = shiftRecords(Pair.TwinCounts, Pair.Twin.Encoding.Format,
                                   M, Subj.S.LLVM.capabilities(), How);
  Pair.Variants = TakesEach ? Variants : 1;
  return Variants;
}

static bool moveOnce(TwinPair &Pair, const ir::Module &M, Subject &Subj) {
  // A line profile needs a run of its own for each side.
  return (Pair.BaseCounts.isProbeBased() || Subj.samples(3, 1)) &&
         enableMatching(Pair, M, Subj) && moveRecords(Pair, M, Subj, {});
}

static bool moveTwice(TwinPair &Pair, const ir::Module &M, Subject &Subj) {
  return enableMatching(Pair, M, Subj) &&
         moveRecords(Pair, M, Subj, {/*Places=*/2});
}

static bool moveWithSoleTarget(TwinPair &Pair, const ir::Module &M,
                               Subject &Subj) {
  Shift How;
  How.WithSoleTarget = true;
  return enableMatching(Pair, M, Subj) && moveRecords(Pair, M, Subj, How);
}

static bool callsPointer(const ir::Function &F) {
  return llvm::any_of(F.Blocks, [](const ir::Block &B) {
    return llvm::any_of(B.Instructions,
                        std::mem_fn(&ir::Instruction::CallsPointer));
  });
}

/// Visits the targets of each call that is surely direct, and that one target
/// dominates.
static void forEachHotDirectCall(
    Profile &Counts, const ir::Module &M,
    llvm::function_ref<void(std::map<std::string, uint64_t> &)> Visit) {
  constexpr uint64_t LeastCount = 20;
  Counts.forEach([&](Samples &S) {
    const ir::Function *F = M.function(S.Name);
    if (!F || F->isDeclaration() || callsPointer(*F))
      return;
    for (auto &[At, Line] : S.Body)
      if (llvm::any_of(Line.Targets,
                       [](const auto &T) { return T.second >= LeastCount; }) &&
          llvm::count_if(Line.Targets,
                         [](const auto &T) { return T.second > 1; }) == 1)
        Visit(Line.Targets);
  });
}

/// Skid gives a direct call a few samples of other targets.
static bool addStrayTargets(TwinPair &Pair, const ir::Module &M,
                            Subject &Subj) {
  if (!enableMatching(Pair, M, Subj) || !leaveOutUnordered(Pair, M))
    return false;
  // A profile that is stale already may show it by the strays that it has.
  bool HasStrays = false;
  forEachHotDirectCall(Pair.BaseCounts, M, [&](auto &Targets) {
    for (const auto &[Callee, Count] : std::exchange(Targets, {}))
      if (Count == 1)
        HasStrays = true;
      else
        Targets[Callee] = Count;
  });
  if (HasStrays && Pair.Variant == 0 && Subj.isThorough()) {
    Pair.Variants = 2;
    return true;
  }
  Pair.TwinCounts = Pair.BaseCounts;
  if (!moveRecords(Pair, M, Subj, {}))
    return false;
  Pair.Variants = std::max(Pair.Variants, Pair.Variant + 1);
  Pair.BaseCounts = Pair.TwinCounts;
  bool HasAdded = false;
  forEachHotDirectCall(Pair.TwinCounts, M, [&](auto &Targets) {
    HasAdded |= Targets.emplace("stray_target", 1).second;
  });
  return HasAdded;
}

static bool enableRenaming(TwinPair &Pair, Subject &Subj) {
  for (StringRef Flag :
       {"-salvage-unused-profile", "-min-func-count-for-cg-matching=1",
        "-min-call-count-for-cg-matching=1"})
    Pair.setFlag(Flag.str());
  // LLVM does not look for renamed functions among hashes.
  return Subj.S.LLVM.knowsOption("salvage-unused-profile") &&
         !Pair.Base.Encoding.MD5Names;
}

static std::set<std::string> inlinedFunctions(const ir::Module &M) {
  std::set<std::string> Names;
  for (const ir::Function &F : M.Functions)
    for (const ir::Block &B : F.Blocks)
      for (const ir::Instruction &I : B.Instructions)
        if (const ir::Location &At = M.location(I.Dbg); At.size() > 1)
          for (const ir::Frame &Inner : llvm::drop_end(At))
            Names.insert(Inner.Function);
  return Names;
}

/// Both sides have a function under an old name, and the twin has it moved too.
static bool renameAndMove(TwinPair &Pair, const ir::Module &M, Subject &Subj) {
  if (Pair.Base.Encoding.needsExtBinary() || !enableRenaming(Pair, Subj))
    return false;
  Pair.Base.Encoding = Pair.Twin.Encoding = {};
  if (!enableMatching(Pair, M, Subj))
    return false;
  ContextsByName Contexts =
      loadedContexts(Pair.BaseCounts, ProfileFormat::Text, M);
  // LLVM learns an old name in the caller, and only a call outside any cycle
  // makes it match the caller first.
  std::set<std::string> Unordered = inlinedFunctions(M);
  Unordered.merge(orderByCalls(nestContexts(Pair.BaseCounts), &M).Unordered);
  std::vector<StringRef> Candidates;
  for (const ir::Function &F : M.Functions) {
    if (F.isDeclaration())
      continue;
    // Another function without samples might have the same checksum.
    if (!Contexts.count(profileNameOf(F)))
      return false;
    // Without its checksum, a function is known only by its calls.
    Anchors Profiled = anchorsInProfile(Contexts[profileNameOf(F)]);
    std::optional<Anchors> InCode =
        anchorsInCode(M, F, Pair.BaseCounts.isProbeBased());
    if (InCode && !Unordered.count(F.Name) && !Profiled.empty() &&
        callsAmong(*InCode) == Profiled &&
        !llvm::is_contained(llvm::make_second_range(Profiled), F.Name))
      Candidates.push_back(F.Name);
  }
  constexpr size_t MostVariants = 4;
  Pair.Variants =
      Subj.isThorough() ? std::min(Candidates.size(), MostVariants) : 1;
  // The first function that can move, from a place that the variant picks.
  for (size_t Tried = 0; Tried < std::min(Candidates.size(), MostVariants);
       ++Tried) {
    Shift How;
    How.Only =
        Candidates[(M.Text.size() + Pair.Variant + Tried) % Candidates.size()];
    if (!shiftRecords(Pair.TwinCounts, ProfileFormat::Text, M,
                      Subj.S.LLVM.capabilities(), How))
      continue;
    for (Profile *Counts : {&Pair.BaseCounts, &Pair.TwinCounts})
      *Counts = Counts->renamed([&](StringRef Name) {
        return cat(Name == How.Only ? "formerly_" : "", Name);
      });
    return true;
  }
  return false;
}

/// The functions that \p M defines and never mentions, and whose samples stand
/// alone in a record of their own.
static std::vector<const ir::Function *>
deletableFunctions(const Profile &Counts, const ir::Module &M) {
  llvm::StringMap<unsigned> Mentions;
  for (StringRef Name : ir::globalNamesIn(M.Text))
    ++Mentions[ir::unquote(Name)];
  ContextsByName Contexts = loadedContexts(Counts, ProfileFormat::Text, M);
  std::vector<const ir::Function *> Found;
  for (const Samples &Root : Counts.Functions)
    if (const ir::Function *F = M.function(Root.Name);
        F && !F->isDeclaration() && Mentions[F->Name] == 1 &&
        Root.Inlinees.empty() && Contexts[Root.Name].size() == 1)
      Found.push_back(F);
  return Found;
}

static bool deleteFunction(TwinPair &Pair, const ir::Module &M, Subject &Subj) {
  if (!enableRenaming(Pair, Subj) || !enableMatching(Pair, M, Subj) ||
      Pair.BaseCounts.Functions.size() < 2)
    return false;
  std::vector<const ir::Function *> Candidates =
      deletableFunctions(Pair.BaseCounts, M);
  if (Candidates.empty())
    return false;
  constexpr size_t MostVariants = 4;
  Pair.Variants =
      Subj.isThorough() ? std::min(Candidates.size(), MostVariants) : 1;
  const ir::Function &Deleted =
      *Candidates[(M.Text.size() + Pair.Variant) % Candidates.size()];
  ir::Edit Change(M.Text);
  Change.replace(Deleted.Text, "");
  Pair.Base.Modules = Pair.Twin.Modules = {Change.apply()};
  llvm::erase_if(Pair.BaseCounts.Functions, [&](const Samples &Root) {
    return Root.Name == Deleted.Name;
  });
  fixThresholds(Pair);

  // The record may change the order of loading, but only a function without
  // samples can inherit it.
  ContextsByName Sampled =
      loadedContexts(Pair.TwinCounts, ProfileFormat::Text, M);
  bool HasHeir = false;
  for (const ir::Function &F : M.Functions)
    if (Sampled.count(profileNameOf(F)))
      Pair.LeftOut.insert(F.Name);
    else
      HasHeir |= !F.isDeclaration();
  // A symbol list vouches only for functions that the profile never names.
  return HasHeir && Pair.Base.Encoding.SymbolList.empty();
}

static const Rule MovedCodeRule("same-profile", "moved-code", Rule::Twins,
                                "Stale matching restores records that moved at "
                                "one place, midway between calls.");
static const Rule MovedTwiceRule("same-profile", "moved-twice", Rule::Twins,
                                 "Stale matching restores records that moved "
                                 "at two places, midway between calls.");
static const Rule
    MovedAndRenamedRule("same-profile", "moved-and-renamed", Rule::Twins,
                        "A function that is found under an old name has its "
                        "moved records restored too.");
static const Rule
    SoleTargetRule("same-profile", "sole-target", Rule::Twins,
                   "A notice: records that moved with an indirect call are "
                   "lost if the call had only one target.");
static const Rule StrayTargetsRule("same-profile", "stray-targets", Rule::Twins,
                                   "A notice: a second target of count one "
                                   "hides a direct call from stale matching.");
static const Rule DeletedFunctionRule(
    "same-profile", "deleted-function", Rule::Twins,
    "A notice: a function inherits the record of one that was deleted.");

std::vector<Equivalence> staleEquivalences() {
  return {
      {MovedCodeRule.Name, "records moved, for stale matching to restore",
       moveOnce, 1},
      {MovedTwiceRule.Name,
       "records moved in two places, for stale matching to restore", moveTwice},
      {MovedAndRenamedRule.Name, "the records of a renamed function moved",
       renameAndMove},
      {SoleTargetRule.Name,
       "records moved with an indirect call that has one target",
       moveWithSoleTarget, 13, Finding::Notice},
      {StrayTargetsRule.Name, "stray targets of count one in a stale profile",
       addStrayTargets, 13, Finding::Notice},
      {DeletedFunctionRule.Name, "the record of a deleted function kept",
       deleteFunction, 13, Finding::Notice},
  };
}

} // namespace miscount

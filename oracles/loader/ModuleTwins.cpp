// The twins of same-profile that change how the module is built.
#include "formats/ir/Discriminator.h"
#include "oracles/Rule.h"
#include "oracles/loader/Equivalents.h"
#include "oracles/loader/ProfileShape.h"
#include "oracles/loader/Twins.h"
#include "oracles/loader/stale/Anchors.h"

namespace miscount {

/// Fuzzing takes one of \p Candidates, and a check the first few in turn.
static const ir::Function *
pickVariant(TwinPair &Pair, ArrayRef<const ir::Function *> Candidates,
            const ir::Module &M, const Subject &Subj) {
  constexpr size_t MostVariants = 4;
  if (Candidates.empty())
    return nullptr;
  if (!Subj.isThorough())
    return Candidates[M.Text.size() % Candidates.size()];
  Pair.Variants = std::min(Candidates.size(), MostVariants);
  return Candidates[Pair.Variant];
}

/// The base keeps LLVM from cutting the names that would hide a record.
static bool keepOwnNames(TwinPair &Pair, const ir::Module &M, Subject &) {
  std::set<std::string> Recorded;
  for (const Samples &S : Pair.BaseCounts.Functions)
    Recorded.insert(parseContext(S.Name).back().Function);
  ir::Edit Change(M.Text);
  for (const ir::Function &F : M.Functions) {
    bool HasRecord = Recorded.count(F.Name);
    if (!HasRecord)
      Pair.LeftOut.insert(F.Name);
    std::string Cut = profileNameOf(F);
    const ir::Function *Namesake = M.function(Cut);
    if (!F.isDeclaration() && Cut != F.Name &&
        (HasRecord ||
         (Namesake && !Namesake->isDeclaration() && Recorded.count(Cut))))
      replaceAttributes(Change, F, {"\"sample-profile-suffix-elision-policy\""},
                        "\"sample-profile-suffix-elision-policy\"=\"none\"");
  }
  if (Change.empty())
    return false;
  Pair.Base.Modules = {Change.apply()};
  return true;
}

/// A call probe has three bits for the base discriminator.
static bool fitsInProbes(const ir::Module &M) {
  for (const ir::Function &F : M.Functions)
    for (const ir::Block &B : F.Blocks)
      for (const ir::Instruction &I : B.Instructions)
        if (const ir::Location &At = M.location(I.Dbg);
            (I.isCall() || I.Opcode.starts_with("call")) && !At.empty() &&
            baseDiscriminator(At[0].Discriminator) > 7)
          return false;
  return true;
}

static bool insertProbes(TwinPair &Pair, const ir::Module &Prepared,
                         Subject &Subj) {
  if (!Subj.S.LLVM.capabilities().Probes || Pair.BaseCounts.isProbeBased())
    return false;
  // The case's own passes may insert them.
  Case Unprobed = Subj.C;
  Unprobed.Passes.clear();
  const ir::Module &M = Prepared.isProbed()
                            ? runPreparation(Unprobed, Subj.S).module()
                            : Prepared;
  if (M.Functions.empty() || !fitsInProbes(M) ||
      !goesByPlainLines(M, Pair.BaseCounts, Pair.Base.Flags,
                        Pair.Base.Encoding))
    return false;
  // Probes change what inlining costs.
  Pair.Base.Modules = Pair.Twin.Modules = {withoutInlining(M)};
  Pair.Twin.Passes = "pseudo-probe,sample-profile";
  return true;
}

/// The functions with debug info that others call, and that do not call
/// themselves.
static std::vector<const ir::Function *> inlinableCallees(const ir::Module &M) {
  std::set<StringRef> Called, Recursive;
  for (const ir::Function &F : M.Functions)
    for (const ir::Block &B : F.Blocks)
      for (const ir::Instruction &I : B.Instructions)
        (I.Callee == F.Name ? Recursive : Called).insert(I.Callee);
  std::vector<const ir::Function *> Callees;
  for (const ir::Function &F : M.Functions)
    if (F.Subprogram != ir::NoNode && !F.Blocks.empty() &&
        !F.hasAttribute("optnone") && Called.count(F.Name) &&
        !Recursive.count(F.Name))
      Callees.push_back(&F);
  return Callees;
}

static bool inlineUnsampled(TwinPair &Pair, const ir::Module &M,
                            Subject &Subj) {
  const ir::Function *Callee = pickVariant(Pair, inlinableCallees(M), M, Subj);
  if (!Callee || Pair.BaseCounts.isContextSensitive())
    return false;
  std::string Name = profileNameOf(*Callee);
  llvm::erase_if(Pair.BaseCounts.Functions,
                 [&](const Samples &Root) { return Root.Name == Name; });
  Pair.BaseCounts.forEach([&](Samples &S) {
    for (auto &[At, Nested] : std::exchange(S.Inlinees, {}))
      if (Nested.erase(Name); !Nested.empty())
        S.Inlinees[At] = std::move(Nested);
  });
  Pair.TwinCounts = Pair.BaseCounts;

  ir::Edit Change(M.Text);
  for (const ir::Function &F : M.Functions)
    if (!F.Blocks.empty())
      replaceAttributes(Change, F, {"noinline", "alwaysinline"},
                        &F == Callee ? "alwaysinline" : "noinline");
  Pair.Base.Modules = {withoutInlining(M)};
  Pair.Twin.Modules = {Change.apply()};
  Pair.Twin.Passes = "always-inline,sample-profile";
  Pair.ComparesOwnBranches = true;
  Pair.LeftOut.insert(Callee->Name);
  return !Pair.BaseCounts.Functions.empty();
}

/// \p Counts with each context that passes through \p Function cut to start
/// there. Absent if LLVM would not promote them all.
static std::optional<Profile> withPromoted(const Profile &Counts,
                                           StringRef Function) {
  std::set<std::string> Names;
  for (const Samples &S : Counts.Functions)
    Names.insert(contextName(parseContext(S.Name)));
  std::map<std::string, Samples> Merged;
  bool HasPromoted = false;
  for (const Samples &S : Counts.Functions) {
    std::vector<ContextFrame> Frames = parseContext(S.Name);
    size_t Start = llvm::find_if(Frames,
                                 [&](const ContextFrame &Frame) {
                                   return Frame.Function == Function;
                                 }) -
                   Frames.begin();
    if (Start == Frames.size())
      Start = 0;
    // LLVM promotes the contexts that have samples, and what lies below them.
    if (Start &&
        !Names.count(contextName(ArrayRef(Frames).take_front(Start + 1))))
      return std::nullopt;
    HasPromoted |= Start != 0;
    std::string Name = contextName(ArrayRef(Frames).drop_front(Start));
    Merged[Name].add(S);
    Merged[Name].Name = Name;
  }
  Profile Result;
  llvm::append_range(Result.Functions, llvm::make_second_range(Merged));
  return HasPromoted ? std::optional(Result) : std::nullopt;
}

/// A function that may not be inlined gets all its contexts, with their
/// callees'.
static bool promoteContexts(TwinPair &Pair, const ir::Module &M,
                            Subject &Subj) {
  if (!Pair.BaseCounts.isContextSensitive() || M.hasInlinedCode() ||
      !Pair.Base.Remapping.empty() || !leaveOutUnordered(Pair, M) ||
      !Pair.Base.Flags.isOn("sample-profile-top-down-load", true) ||
      Pair.Base.Flags.isOn("sample-profile-use-preinliner"))
    return false;
  // The pre-inliner's decisions hold only for the contexts that it saw.
  Pair.TwinCounts.forEach([](Samples &S) { S.Attributes = 0; });
  std::set<std::string> Middles, Leaves;
  for (const Samples &S : Pair.TwinCounts.Functions) {
    std::vector<ContextFrame> Frames = parseContext(S.Name);
    if (Frames.size() > 2)
      Middles.insert(Frames[Frames.size() - 2].Function);
    if (Frames.size() > 1)
      Leaves.insert(Frames.back().Function);
  }
  // A function in the middle of a context shows the most.
  std::vector<const ir::Function *> Candidates;
  for (const ir::Function &F : M.Functions)
    if ((Middles.count(F.Name) ||
         (Leaves.count(F.Name) && (Middles.empty() || Subj.isThorough()))) &&
        isSurelyVisited(F) && !Pair.LeftOut.count(F.Name))
      Candidates.push_back(&F);
  const ir::Function *Chosen = pickVariant(Pair, Candidates, M, Subj);
  std::optional<Profile> Promoted =
      Chosen ? withPromoted(Pair.TwinCounts, Chosen->Name) : std::nullopt;
  if (!Promoted)
    return false;
  Pair.BaseCounts = std::move(*Promoted);

  ir::Edit Change(M.Text);
  replaceAttributes(Change, *Chosen, {"noinline", "alwaysinline"}, "noinline");
  for (const ir::Function &F : M.Functions) {
    // What the last call of a local function costs depends on the other
    // callers.
    makeExternal(Change, F);
    if (&F != Chosen)
      Pair.LeftOut.insert(F.Name);
  }
  Pair.Base.Modules = Pair.Twin.Modules = {Change.apply()};
  fixThresholds(Pair);
  return true;
}

static const Rule
    OwnNameRule("same-profile", "own-name", Rule::Twins,
                "A notice: LLVM cuts names at a dot, so a function may not get "
                "the record that has its own name.");
static const Rule
    ProbesInsertedRule("same-profile", "probes-inserted", Rule::Twins,
                       "Probes do not change what a line profile gives, if "
                       "they can hold each call's base discriminator.");
static const Rule
    UnsampledInlineeRule("same-profile", "unsampled-inlinee", Rule::Twins,
                         "A notice: inlining a callee that has no samples "
                         "changes its caller's weights.");
static const Rule PromotedContextsRule(
    "same-profile", "promoted-contexts", Rule::Twins,
    "A function that is not inlined is loaded as if all its contexts, and "
    "those below them, had been merged into its own.");

std::vector<Equivalence> moduleEquivalences() {
  return {
      {OwnNameRule.Name, "names cut at a dot", keepOwnNames, 5, Finding::Notice,
       /*IsAboutCutNames=*/true},
      {ProbesInsertedRule.Name, "probes inserted", insertProbes},
      {UnsampledInlineeRule.Name, "a callee without samples inlined",
       inlineUnsampled, 13, Finding::Notice},
      {PromotedContextsRule.Name, "its contexts left for the loader to merge",
       promoteContexts, 1},
  };
}

} // namespace miscount

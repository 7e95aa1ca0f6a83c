// What the IR loader has no samples for, it must leave alone.
#include "oracles/loader/Annotations.h"
#include "oracles/loader/LoadedProfile.h"
#include "oracles/loader/TrueFlow.h"

namespace miscount {

namespace {

/// Where a profile mentions each function.
struct Mentions {
  explicit Mentions(const Profile &Counts) {
    Counts.forEach([&](const Samples &S) {
      std::vector<ContextFrame> Frames = parseContext(S.Name);
      Checksums[Frames.back().Function].insert(S.Checksum);
      for (const ContextFrame &Frame : Frames)
        Names.insert(Frame.Function);
      for (const auto &[At, Line] : S.Body)
        for (const auto &[Callee, Count] : Line.Targets)
          Names.insert(Callee);
    });
  }

  /// Of the functions that have samples anywhere.
  std::map<std::string, std::set<uint64_t>> Checksums;
  std::set<std::string> Names;
};

} // namespace

static void expect(const Run &Loaded, const Annotation &Actual,
                   std::vector<uint64_t> Values, StringRef Rule, StringRef Why,
                   Verdict &Result) {
  if (Actual.Values == Values)
    return;
  Annotation Right = Actual;
  Right.Values = std::move(Values);
  Result.report({Finding::Bug,
                 Rule.str(),
                 "",
                 explain(Actual.where(), cat(Right.valueText(), ", as ", Why),
                         Actual.valueText()),
                 {Loaded.Asked, Right.checks()}});
}

static void checkGivenWeights(const Run &Loaded, const ir::Module &Prepared,
                              const ir::Function &Before, const ir::Function &F,
                              Verdict &Result) {
  // Inlining moves a branch to another block, but leaves its operands.
  auto Identity = [](const ir::Module &M, const ir::Instruction &Branch) {
    std::string Text = Branch.Text.split(", !").first.str();
    for (const ir::Frame &At : M.location(Branch.Dbg))
      Text += cat(" ", At.Function, ":", At.Line);
    return Text;
  };
  std::map<std::string, std::vector<uint64_t>> Given;
  for (const ir::Block &B : Before.Blocks)
    if (B.terminator().Prof != ir::NoNode && B.terminator().Dbg != ir::NoNode)
      Given[Identity(Prepared, B.terminator())] =
          Prepared.branchWeights(B.terminator());
  if (Given.empty())
    return;
  for (const Annotation &A : annotationsOf(Loaded.module(), F))
    if (A.Kind == Annotation::Branch)
      if (auto Found = Given.find(Identity(Loaded.module(), *A.Instruction));
          Found != Given.end() &&
          llvm::any_of(Found->second, [](uint64_t Weight) { return Weight; }))
        expect(Loaded, A, Found->second, "given-weights",
               "the branch came with them", Result);
}

/// A function without samples is cold only if the profile vouches for that.
static bool isKnownCold(Subject &Subj, const Mentions &Profiled,
                        const ir::Function &F) {
  const FlagList &Flags = Subj.C.Flags;
  if (Flags.isOn("profile-sample-accurate") ||
      F.Attributes.contains("\"profile-sample-accurate\""))
    return true;
  return Flags.isOn("profile-accurate-for-symsinlist", true) &&
         !Profiled.Names.count(profileNameOf(F)) &&
         llvm::is_contained(llvm::split(Subj.C.Encoding.SymbolList, '\n'),
                            F.Name);
}

static void checkUnsampledFunctions(Subject &Subj, const Run &Loaded,
                                    const LoadedProfile &Given,
                                    Verdict &Result) {
  const FlagList &Flags = Subj.C.Flags;
  // A binary file may hold a symbol list that the case does not show.
  if (!Given.Problem.empty() || isBinaryProfile(Subj.C.Profile) ||
      Flags.isOn("salvage-unused-profile",
                 Given.ByProbe &&
                     Subj.S.LLVM.dialect().MatchesRenamedFunctions))
    return;
  Mentions Profiled(Subj.profile()->Counts);
  auto Descriptors = Given.Prepared.probeDescriptors();
  std::map<std::string, unsigned> Namesakes;
  for (const ir::Function &F : Given.Loaded.Functions)
    ++Namesakes[profileNameOf(F)];

  for (const ir::Function &F : Given.Loaded.Functions) {
    const ir::Function *Before = Given.Prepared.function(F.Name);
    std::string Name = profileNameOf(F);
    if (!isSurelyVisited(F) || !Before || Before->Prof != ir::NoNode ||
        Namesakes[Name] > 1)
      continue;
    auto Own = Profiled.Checksums.find(Name);
    auto Descriptor = Descriptors.find(guidOf(Name));
    bool HasNone = Own == Profiled.Checksums.end();
    if (!HasNone && (Descriptor == Descriptors.end() ||
                     Flags.isOn("salvage-stale-profile", true) ||
                     Own->second.count(Descriptor->second.Checksum)))
      continue;
    expect(Loaded, annotationsOf(Given.Loaded, F)[0],
           std::vector<uint64_t>(isKnownCold(Subj, Profiled, F), 0),
           HasNone ? "no-samples" : "stale-samples",
           HasNone ? "the profile has no samples of it"
                   : "its checksum has changed and salvaging is off",
           Result);
  }
}

// These hold in nearly every case, so they do not count as the oracle applying.
void checkUntouchedCounts(Subject &Subj, Verdict &Result) {
  LoaderRuns Runs = runLoader(Subj, /*Alone=*/true);
  if (!Runs.Loaded)
    return;
  const LoadedProfile &Given = LoadedProfile::of(Subj, *Runs.Loaded);
  checkUnsampledFunctions(Subj, *Runs.Loaded, Given, Result);
  if (Subj.C.Flags.isOn("overwrite-existing-weights"))
    return;
  for (const ir::Function &Before : Given.Prepared.Functions)
    if (const ir::Function *F = Given.Loaded.function(Before.Name))
      checkGivenWeights(*Runs.Loaded, Given.Prepared, Before, *F, Result);
}

} // namespace miscount

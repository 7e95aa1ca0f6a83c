// What the IR loader has no samples for, it must leave alone.
#include "oracles/FindingDetails.h"
#include "oracles/Rule.h"
#include "oracles/loader/Annotations.h"
#include "oracles/loader/LoadedProfile.h"
#include "oracles/loader/LoaderPins.h"
#include "oracles/loader/TrueFlow.h"
#include "oracles/loader/stale/Anchors.h"

namespace miscount {

/// The functions that \p Counts names anywhere.
static std::set<std::string> mentionsIn(const Profile &Counts) {
  std::set<std::string> Names;
  Counts.forEach([&](const Samples &S) {
    for (const ContextFrame &Frame : parseContext(S.Name))
      Names.insert(Frame.Function);
    for (const auto &[At, Line] : S.Body)
      for (const auto &[Callee, Count] : Line.Targets)
        Names.insert(Callee);
  });
  return Names;
}

static void expect(const Run &Loaded, const Annotation &Actual,
                   std::vector<uint64_t> Values, StringRef RuleName,
                   StringRef Why, Verdict &Result) {
  if (Actual.Values == Values)
    return;
  Annotation Expected = Actual;
  Expected.Values = std::move(Values);
  Result.report(inFunction(
      Actual.Function->Name,
      {Finding::Bug,
       RuleName.str(),
       "",
       explain(Actual.where(), cat(Expected.valueText(), ", as ", Why),
               Actual.valueText()),
       {Loaded.Asked, Expected.checks()}},
      Expected.Values, Actual.Values));
}

static const Rule GivenWeightsRule("true-counts", "given-weights",
                                   Rule::Invariant,
                                   "A branch keeps the weights that it came "
                                   "with, unless they are to be overwritten.",
                                   {OverwriteWeightsPin});

static void checkGivenWeights(const Run &Loaded, const ir::Module &Prepared,
                              const ir::Function &Before, const ir::Function &F,
                              Verdict &Result) {
  // Inlining moves a branch to another block, but leaves its operands.
  auto Identity = [](const ir::Module &M, const ir::Instruction &Branch) {
    std::string Text = Branch.Operation.str();
    for (const ir::Frame &At : M.location(Branch.Dbg))
      Text += cat(" ", At.Function, ":", At.Line);
    return Text;
  };
  std::map<std::string, std::vector<uint64_t>> InputWeights;
  for (const ir::Block &B : Before.Blocks)
    if (B.terminator().Prof != ir::NoNode && B.terminator().Dbg != ir::NoNode)
      InputWeights[Identity(Prepared, B.terminator())] =
          Prepared.branchWeights(B.terminator());
  if (InputWeights.empty())
    return;
  for (const Annotation &A : annotationsOf(Loaded.module(), F))
    if (A.Kind == Annotation::Branch)
      if (auto Found =
              InputWeights.find(Identity(Loaded.module(), *A.Instruction));
          Found != InputWeights.end() &&
          llvm::any_of(Found->second, [](uint64_t Weight) { return Weight; }))
        expect(Loaded, A, Found->second, GivenWeightsRule.Name,
               "the branch came with them", Result);
}

static constexpr Pin AccuratePin{"profile-sample-accurate", "false"};
static constexpr Pin SymbolListPin{"profile-accurate-for-symsinlist", "true"};

/// A function without samples is cold only if the profile vouches for that.
static bool isKnownCold(Subject &Subj, const std::set<std::string> &Profiled,
                        const ir::Function &F) {
  const FlagList &Flags = Subj.C.Flags;
  if (AccuratePin.isOnIn(Flags) || F.hasAttribute("profile-sample-accurate"))
    return true;
  return SymbolListPin.isOnIn(Flags) && !Profiled.count(profileNameOf(F)) &&
         llvm::is_contained(llvm::split(Subj.C.Encoding.SymbolList, '\n'),
                            F.Name);
}

static const Rule NoSamplesRule(
    "true-counts", "no-samples", Rule::Mirror,
    "A function without samples has entry count 0 if the profile is called "
    "accurate, or lists its symbol and never names it. Otherwise it has none.",
    "SampleProfileLoader::runOnFunction", {AccuratePin, SymbolListPin});
const Rule StaleSamplesRule(
    "true-counts", "stale-samples", Rule::Mirror,
    "With salvaging off, a function whose checksum has changed is treated as "
    "having no samples, in the MIR loaders too.",
    "SampleProfileLoader::emitAnnotations", {AccuratePin, SymbolListPin});

static void checkUnsampledFunctions(Subject &Subj, const Run &Loaded,
                                    const LoadedProfile &Attribution,
                                    Verdict &Result) {
  const FlagList &Flags = Subj.C.Flags;
  // A binary file may hold a symbol list that the case does not show.
  if (!Attribution.Problem.empty() || isBinaryProfile(Subj.C.Profile) ||
      Flags.isOn("salvage-unused-profile",
                 Attribution.ByProbe &&
                     Subj.S.LLVM.capabilities().MatchesRenamedFunctions))
    return;
  std::set<std::string> Profiled = mentionsIn(Subj.profile()->Counts);
  auto Checksums = checksumsIn(Subj.profile()->Counts);
  auto Descriptors = Attribution.Prepared.probeDescriptors();
  std::map<std::string, unsigned> Namesakes;
  for (const ir::Function &F : Attribution.Loaded.Functions)
    ++Namesakes[profileNameOf(F)];

  for (const ir::Function &F : Attribution.Loaded.Functions) {
    const ir::Function *Before = Attribution.Prepared.function(F.Name);
    std::string Name = profileNameOf(F);
    if (!isSurelyVisited(F) || !Before || Before->Prof != ir::NoNode ||
        Namesakes[Name] > 1)
      continue;
    bool HasNone = !Checksums.count(Name);
    if (!HasNone && (Flags.isOn("salvage-stale-profile", true) ||
                     !isStale(Descriptors, Name, Checksums[Name])))
      continue;
    expect(Loaded, annotationsOf(Attribution.Loaded, F)[0],
           std::vector<uint64_t>(isKnownCold(Subj, Profiled, F), 0),
           HasNone ? NoSamplesRule.Name : StaleSamplesRule.Name,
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
  const LoadedProfile &Attribution = LoadedProfile::of(Subj, *Runs.Loaded);
  checkUnsampledFunctions(Subj, *Runs.Loaded, Attribution, Result);
  if (OverwriteWeightsPin.isOnIn(Subj.C.Flags))
    return;
  for (const ir::Function &Before : Attribution.Prepared.Functions)
    if (const ir::Function *F = Attribution.Loaded.function(Before.Name))
      checkGivenWeights(*Runs.Loaded, Attribution.Prepared, Before, *F, Result);
}

} // namespace miscount

// Without profi, an entry count comes from the head samples alone. So it can be
// checked where the other samples are too noisy to fit any run.
#include "formats/ir/Discriminator.h"
#include "oracles/CheckLines.h"
#include "oracles/CheckValues.h"
#include "oracles/FindingDetails.h"
#include "oracles/loader/Annotations.h"
#include "oracles/loader/LoadedProfile.h"
#include "oracles/loader/LoaderPins.h"
#include "oracles/loader/TrueFlow.h"
#include "llvm/Support/MathExtras.h"

namespace miscount {

namespace {

struct HeadSamples {
  /// With none of the function's nested profiles merged, and with all.
  uint64_t Least = 0, Most = 0;
};

} // namespace

static std::map<std::string, HeadSamples>
headSamplesIn(const ProfileView &View) {
  std::map<std::string, HeadSamples> Heads;
  auto Raise = [&](const Samples &S, uint64_t By) {
    Heads[S.Name].Most = llvm::SaturatingAdd(Heads[S.Name].Most, By);
  };
  for (const auto &[Name, Root] : nestContexts(
           View.Counts, View.Encoding.FlowSensitive ? bitsOfFSPass(0) : ~0u)) {
    Heads[Name].Least = Root.Head;
    Raise(Root, Root.Head);
    forEachInlinee(Root, [&](const Samples &Nested) {
      Raise(Nested, estimateEntries(Nested));
    });
  }
  return Heads;
}

void checkSampledEntryCounts(Subject &Subj, const Run &Loaded,
                             Verdict &Result) {
  const LoadedProfile &Attribution = LoadedProfile::of(Subj, Loaded);
  std::vector<std::string> Undecided;
  for (const Check &Each : Result.Checks)
    if (Each.Outcome == Check::Undecided)
      Undecided.push_back(Each.At.Function);
  // A probe profile may be matched to a function of another name.
  if (Undecided.empty() || !Attribution.Problem.empty() ||
      Attribution.ContextSensitive || Attribution.ByProbe ||
      !MergeInlineesPin.isOnIn(Subj.C.Flags))
    return;
  std::map<std::string, HeadSamples> Heads = headSamplesIn(*Subj.profile());
  for (const std::string &Name : Undecided) {
    const ir::Function &F = *Attribution.Loaded.function(Name);
    const ir::Function *Before = Attribution.Prepared.function(Name);
    auto Found = Heads.find(profileNameOf(F));
    uint64_t Actual = Attribution.Loaded.entryCount(F).value_or(0);
    if (!Actual || !Before || Before->Prof != ir::NoNode ||
        Found == Heads.end() || Found->second.Most >> 62)
      continue;
    auto [Least, Most] = Found->second;
    if (const Samples *Own = Attribution.samplesOf(F))
      Least = Most = Own->Head;
    Result.check({Name});
    uint64_t Nearest = std::clamp(Actual, Least + 1, Most + 1);
    if (Nearest == Actual)
      continue;
    // A loader that does not go top-down turns merging off, and adds the nested
    // profiles' entries to the callee instead.
    bool IsUnmerged = !TopDownPin.isOnIn(Subj.C.Flags) && Least != Most;
    Result.report(inFunction(
        Name,
        {Finding::Bug,
         EntryCountRule.name(),
         IsUnmerged ? "unmerged" : "",
         explain("the entry count of " + Name,
                 Least == Most
                     ? cat(Nearest)
                     : cat(Least + 1, " to ", Most + 1,
                           ", by how many nested profiles are merged"),
                 cat(Actual)),
         {Loaded.Asked,
          {checkForDefinition(F) + "{{.*}} !prof [[PROF:![0-9]+]]",
           cat("CHECK: {{^}}[[PROF]] = !{!\"function_entry_count\", i64 ",
               numberPattern(Least + 1, Most + 1), "{{[^0-9]}}")}}},
        {Nearest}, {Actual}));
  }
}

} // namespace miscount

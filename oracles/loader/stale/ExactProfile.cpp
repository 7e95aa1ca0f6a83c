// Teams watch LLVM's staleness figures to tell when to profile again, so a
// profile that fits the code must not raise them.
#include "oracles/FindingDetails.h"
#include "oracles/Rule.h"
#include "oracles/loader/LoadedProfile.h"
#include "oracles/loader/TrueFlow.h"
#include "oracles/loader/stale/Anchors.h"

namespace miscount {

/// How many indirect calls have a single target in what the matcher sees.
/// Absent unless each checksum and each sampled call is the module's.
static std::optional<uint64_t> soleTargetsIfExact(const Profile &Counts,
                                                  ProfileFormat Format,
                                                  const ir::Module &M) {
  Profile Nested;
  llvm::append_range(Nested.Functions,
                     llvm::make_second_range(nestContexts(Counts)));
  ContextsByName Contexts = loadedContexts(Nested, ProfileFormat::Text, M);
  for (const auto &[Guid, Descriptor] : M.probeDescriptors())
    for (const Samples *S : Contexts[Descriptor.Name])
      if (S->Checksum != Descriptor.Checksum)
        return std::nullopt;

  ContextsByName Matched = loadedContexts(Nested, Format, M);
  uint64_t SoleTargets = 0;
  std::set<std::string> Names;
  for (const ir::Function &F : M.Functions) {
    if (F.isDeclaration())
      continue;
    std::optional<Anchors> InCode = anchorsInCode(M, F, Counts.isProbeBased());
    if (!InCode || !Names.insert(profileNameOf(F)).second)
      return std::nullopt;
    for (const auto &[At, Callee] :
         anchorsInProfile(Contexts[profileNameOf(F)])) {
      auto Call = InCode->find(At);
      if (Call == InCode->end() ||
          (Call->second != Callee && Call->second != IndirectCallee))
        return std::nullopt;
    }
    for (const auto &[At, Callee] : anchorsInProfile(Matched[profileNameOf(F)]))
      if (auto Call = InCode->find(At); Call != InCode->end())
        SoleTargets +=
            Call->second == IndirectCallee && Callee != IndirectCallee;
  }
  return SoleTargets;
}

static const Rule
    StalenessReportedRule("true-counts", "staleness-reported", Rule::Invariant,
                          "A profile whose checksums and calls are all the "
                          "module's is not reported as stale.");

// This holds in most cases, so it does not count as the oracle applying.
void checkStalenessReport(Subject &Subj, Verdict &Result) {
  LoaderRuns Runs = runLoader(Subj, /*Alone=*/false);
  if (!Runs.Loaded || !Subj.samples(7, 5) || !Subj.C.Remapping.empty() ||
      !Subj.S.LLVM.knowsOption("persist-profile-staleness"))
    return;
  const auto &[Counts, Encoding] = *Subj.profile();
  const ir::Module &M = Runs.Prepared->module();
  if (!(Counts.isProbeBased()
            ? M.isProbed()
            : goesByPlainLines(M, Counts, Subj.C.Flags, Encoding)))
    return;
  std::optional<uint64_t> SoleTargets =
      soleTargetsIfExact(Counts, Encoding.Format, M);
  if (!SoleTargets)
    return;

  Job J = Runs.Loaded->Asked;
  J.Passes = "sample-profile";
  J.Flags.set("-persist-profile-staleness");
  // Matching may move calls that need no moving, and then counts them as lost.
  for (StringRef Option : {"salvage-stale-profile", "salvage-unused-profile"})
    if (Subj.S.LLVM.knowsOption(Option))
      J.Flags.set(cat("-", Option, "=false"));
  const Run &Reported = Subj.S.run(J);
  std::vector<ir::NodeId> Statistics =
      Reported.module().namedNodes("llvm.stats");
  if (Statistics.size() <= M.namedNodes("llvm.stats").size())
    return;
  ir::Operands Pairs = Reported.module().operands(Statistics.back());
  for (size_t At = 0; At + 1 < Pairs.size(); At += 2) {
    std::string Name = Pairs[At].string().value_or("");
    uint64_t Value = Pairs[At + 1].Integer.value_or(0);
    if (!Value || !(StringRef(Name).contains("Stale") ||
                    StringRef(Name).contains("Mismatched")))
      continue;
    bool IsOfCalls = StringRef(Name).contains("Callsite");
    // A function that is only nested has its samples counted, but not its
    // calls.
    uint64_t Calls = Name == "NumMismatchedCallsites" ? Value : 1;
    return Result.report(
        inFunction("",
                   {Finding::Bug,
                    StalenessReportedRule.name(),
                    !IsOfCalls              ? ""
                    : Calls <= *SoleTargets ? "sole-target"
                                            : "calls",
                    explain(Name + " in llvm.stats",
                            "0, as the profile fits the module", cat(Value)),
                    {J, {cat("CHECK: !\"", Name, "\", i64 0")}}},
                   {0}, {Value}));
  }
}

} // namespace miscount

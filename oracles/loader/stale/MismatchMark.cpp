// An imported function comes without its probe descriptor. Only a mark from the
// pre-link step tells the importer that the function's samples are stale.
#include "oracles/CheckLines.h"
#include "oracles/FindingDetails.h"
#include "oracles/Rule.h"
#include "oracles/loader/LoadedProfile.h"
#include "oracles/loader/TrueFlow.h"
#include "oracles/loader/stale/Anchors.h"

namespace miscount {

static constexpr StringRef Mark = "profile-checksum-mismatch";
static constexpr Pin SalvagePin{"salvage-stale-profile", "true"};

static const Rule MismatchMarkRule("true-counts", "mismatch-mark", Rule::Mirror,
                                   "ThinLTO's pre-link step marks exactly the "
                                   "functions whose checksum differs "
                                   "from their profile's.",
                                   "SampleProfileMatcher::runOnFunction",
                                   {SalvagePin});

// This holds in most cases, so it does not count as the oracle applying.
void checkMismatchMarks(Subject &Subj, Verdict &Result) {
  LoaderRuns Runs = runLoader(Subj, /*Alone=*/false);
  // The mark came in the same release as this option.
  if (!Runs.Loaded || !Subj.S.LLVM.knowsOption("salvage-unused-profile") ||
      !SalvagePin.isOnIn(Subj.C.Flags) || !Subj.C.Remapping.empty() ||
      !Subj.profile()->Counts.isProbeBased())
    return;
  const Profile &Counts = Subj.profile()->Counts;
  const ir::Module &Prepared = Runs.Prepared->module();
  auto Checksums = checksumsIn(Counts);
  std::set<std::string> WithOwnRecord;
  for (const Samples &S : Counts.Functions)
    WithOwnRecord.insert(S.Name);

  std::map<std::string, bool> IsStale;
  for (const auto &[Guid, Descriptor] : Prepared.probeDescriptors()) {
    const ir::Function *F = Prepared.function(Descriptor.Name);
    if (F && isSurelyVisited(*F) && !F->hasAttribute(Mark) &&
        profileNameOf(*F) == F->Name && WithOwnRecord.count(F->Name) &&
        Checksums[F->Name].size() == 1)
      IsStale[F->Name] = !Checksums[F->Name].count(Descriptor.Checksum);
  }
  Job J = Runs.Loaded->Asked;
  if (!StringRef(J.Passes).starts_with("thinlto-pre-link<O")) {
    if (!llvm::is_contained(llvm::make_second_range(IsStale), true))
      return;
    Case PreLink = Subj.C;
    PreLink.Passes = "thinlto-pre-link<O1>";
    J = loaderJob(PreLink, Runs.Prepared->Seen.Output);
  }
  const Run &PreLinked = Subj.S.run(J);
  for (const auto &[Name, ShouldBeMarked] : IsStale) {
    const ir::Function *F =
        PreLinked.finished() ? PreLinked.module().function(Name) : nullptr;
    if (!F || F->isDeclaration() || F->hasAttribute(Mark) == ShouldBeMarked)
      continue;
    return Result.report(inFunction(
        Name,
        {Finding::Bug,
         MismatchMarkRule.name(),
         "",
         explain(cat("the attribute ", Mark, " of ", Name),
                 ShouldBeMarked ? "set, as the checksum has changed"
                                : "none, as the checksum is the profile's",
                 ShouldBeMarked ? "none" : "set"),
         {J,
          {cat("CHECK: define {{.*}}", literalPattern(F->Symbol),
               "({{.*}} #[[GROUP:[0-9]+]]"),
           cat(ShouldBeMarked ? "CHECK" : "CHECK-NOT",
               ": attributes #[[GROUP]] = {{.*}}", Mark)}}}));
  }
}

} // namespace miscount

#include "formats/ir/Discriminator.h"
#include "oracles/loader/LoadedProfile.h"
#include "oracles/probes/ProbeCatalog.h"

namespace miscount {

static const Rule NotRemovedRule("probe-identity", "not-removed",
                                 Rule::Invariant,
                                 "-sample-profile-remove-probe leaves no block "
                                 "probe, call probe or descriptor.");

void checkRemovedProbes(Subject &Subj, Verdict &Result) {
  if (!Subj.C.Flags.isOn("sample-profile-remove-probe"))
    return;
  LoaderRuns Runs = runLoaderOnAnyNames(Subj, /*Alone=*/false);
  if (!Runs.Loaded || !Subj.profile()->Counts.isProbeBased() ||
      !Runs.Prepared->module().isProbed())
    return;
  Job Alone = Runs.Loaded->Asked;
  Alone.Passes = "sample-profile";
  const Run &Loaded = Subj.S.run(Alone);
  if (!Loaded.finished())
    return;

  Result.check();
  const ir::Module &M = Loaded.module();
  unsigned Blocks = 0, Calls = 0;
  std::string RuledOut = "call void @llvm.pseudoprobe|llvm.pseudo_probe_desc";
  for (const ir::Function &F : M.Functions)
    for (const ir::Block &B : F.Blocks)
      for (const ir::Instruction &I : B.Instructions) {
        Blocks += I.blockProbe().has_value();
        if (const ir::Location &At = M.location(I.Dbg);
            I.isCall() && !At.empty() && callProbe(At[0].Discriminator) &&
            !Calls++)
          RuledOut += cat("|discriminator: ", At[0].Discriminator);
      }
  if (Blocks || Calls || M.isProbed())
    Result.report(
        {Finding::Bug,
         NotRemovedRule.name(),
         Blocks ? "blocks" : "",
         explain("the module, after the loader has removed its probes",
                 "none of them",
                 cat(Blocks, " block probes, ", Calls, " call probes and ",
                     M.probeDescriptors().size(), " descriptors")),
         {Alone, {cat("CHECK-NOT: {{", RuledOut, "}}")}}});
}

} // namespace miscount

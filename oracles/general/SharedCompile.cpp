#include "oracles/general/SharedCompile.h"
#include "cases/TargetDefinition.h"
#include "formats/ir/IRSource.h"

namespace miscount {

void generateCodeOnce(Subject &Subj) {
  const TargetDefinition &Definition = definitionOf(Subj.C.Kind);
  if (Subj.isThorough() ||
      Definition.LastStage != TargetDefinition::CodeGenerator)
    return;
  std::optional<Job> J = codeGenJob(Subj.C, Subj.S);
  if (!J || J->Flags.value("verify-machineinstrs"))
    return;

  ArrayRef<std::string> Only = Subj.Settings.Only;
  Job StandIn = *J;
  if (isVerifiedCase(Subj) &&
      (Only.empty() || llvm::is_contained(Only, "valid-output"))) {
    // The verifier changes no code, so its run serves for the plain one too.
    StandIn.Flags.set("-verify-machineinstrs");
  } else if (!isRepeatedCase(Subj) && !isVerifiedCase(Subj) &&
             J->Detail != Job::Plain &&
             !ir::hasProbeDescriptors(J->Modules[0]) &&
             !llvm::is_contained(Only, "crash") &&
             !llvm::is_contained(Only, "hang")) {
    // Only probes are looked for in the assembly. The other cases still show a
    // crash in the later passes.
    StandIn.LastStep = Job::LastWatchedStep;
  } else {
    return;
  }
  Subj.S.runInPlaceOf(*J, StandIn);
}

} // namespace miscount

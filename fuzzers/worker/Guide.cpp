#include "fuzzers/worker/Guide.h"
#include "cases/TargetDefinition.h"
#include "fuzzers/worker/Pending.h"
#include "fuzzers/worker/Worker.h"
#include "harness/tools/Plugins.h"
#include "support/Files.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

namespace miscount {

Expected<std::unique_ptr<Guide>> Guide::create(const Harness &Judged,
                                               ArrayRef<std::string> Corpora) {
  auto Self = std::make_unique<Guide>();
  Self->Linked->TimeLimitSeconds = GeneratedCaseSeconds;
  if (Error Problem = knownBugsOf(Self->Linked->Major).moveInto(Self->Avoided))
    return Problem;
  for (const std::string &Folder : Corpora)
    for (const std::string &Path : listFolder(Folder))
      Self->Stored.insert(llvm::sys::path::filename(Path));
  Self->IsBesideRunner = Judged.HasRunner;
  return Self;
}

/// \p C without what only the judged LLVM has.
static Case forLinkedLLVM(Case C, Harness &Linked) {
  if (hasPlugin(C.Flags) && !hasWholePipeline(C.Passes))
    C.Passes = "default<O2>";
  llvm::erase_if(C.Flags, [&](StringRef Flag) {
    return loadsPlugin(Flag) || (!Flag.starts_with("-O") &&
                                 !Linked.knowsOption(FlagList::nameOf(Flag)));
  });
  return C;
}

bool Guide::run(StringRef Bytes, const Model &Input, const UserSetup &Setup) {
  // Beside spawned tools a run here costs next to nothing. Beside a runner it
  // costs a third of a case or more, and a whole one for a kernel.
  unsigned OneIn = !IsBesideRunner                         ? 1
                   : definitionOf(Input.Kind).HasSlowCases ? 8
                                                           : 4;
  // Engines expect an input to give the same coverage each time.
  if (llvm::xxh3_64bits(Bytes) % OneIn && !Stored.contains(inputName(Bytes)))
    return false;
  Session S(*Linked);
  avoidKnownBugs(Avoided, S);
  if (std::optional<Case> C = Setup.caseOf(Input, S))
    runTarget(Setup.empty() ? *C : forLinkedLLVM(*C, *Linked), S);
  return S.hasDeath();
}

} // namespace miscount

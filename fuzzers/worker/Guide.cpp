#include "fuzzers/worker/Guide.h"
#include "cases/Lower.h"
#include "fuzzers/worker/Pending.h"
#include "fuzzers/worker/Worker.h"
#include "harness/Complete.h"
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
  // Beside spawned tools a run here costs next to nothing. Beside a runner,
  // running every input twice would take a third or more of the speed.
  Self->OneIn = Judged.HasRunner ? 4 : 1;
  return Self;
}

bool Guide::run(StringRef Bytes, const Model &Input) {
  // Engines expect an input to give the same coverage each time.
  if (llvm::xxh3_64bits(Bytes) % OneIn && !Stored.contains(inputName(Bytes)))
    return false;
  Session S(*Linked);
  avoidKnownBugs(Avoided, S);
  runTarget(complete(lower(Input, Linked->dialect()), S), S);
  return S.hasDeath();
}

} // namespace miscount

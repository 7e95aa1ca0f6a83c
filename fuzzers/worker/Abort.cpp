#include "fuzzers/worker/Abort.h"
#include "harness/Session.h"
#include "oracles/Oracle.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/MD5.h"

namespace miscount {

// The texts differ, so that no linker folds these into one.
#define MISCOUNT_ORACLE(Name)                                                  \
  [[noreturn, gnu::noinline]] static void Name##IsViolated() {                 \
    llvm::errs() << "miscount: " #Name " is violated\n";                       \
    abort();                                                                   \
  }
#include "oracles/Oracles.def"

void abortFor(const Finding &Found) {
  llvm::errs() << Found.signature() << ": " << Found.Message << "\n";
  llvm::CrashRecoveryContext::Disable();
  if (Found.Oracle == "crash")
    Session(*makeLinkedHarness()).run(Found.Evidence.Run);
  // ClusterFuzz takes this line for the top of the stack. Stacks that share two
  // frames form one group, unless they hold "FuzzerHash=" and differ. It reads
  // only 80 characters, so the hash comes first.
  llvm::errs() << "ASSERTION FAILED: FuzzerHash="
               << llvm::utohexstr(uint32_t(llvm::MD5Hash(Found.signature())))
               << " " << Found.signature() << "\n";
#define MISCOUNT_ORACLE(TheOracle)                                             \
  if (Found.Oracle == TheOracle().Name)                                        \
    TheOracle##IsViolated();
#include "oracles/Oracles.def"
  abort();
}

} // namespace miscount

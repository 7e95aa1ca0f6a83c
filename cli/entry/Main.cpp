#include "cli/Commands.h"
#include <csignal>
#include <unistd.h>

using namespace miscount;

/// LLVM runs in child processes, so what dies here is miscount.
[[noreturn]] static void giveUp(StringRef Reason) {
  llvm::errs() << "miscount: internal error: " << Reason << "\n";
  _exit(InternalFailure);
}

int main(int Count, char **Arguments) {
  llvm::install_fatal_error_handler(
      [](void *, const char *Reason, bool) { giveUp(Reason); });
  for (int Signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT})
    std::signal(Signal, [](int Caught) { giveUp(strsignal(Caught)); });
  return runMiscount(Count, Arguments);
}

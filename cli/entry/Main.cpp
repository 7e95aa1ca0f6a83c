#include "cli/Commands.h"
#include "support/ChildProcess.h"
#include "llvm/Support/Process.h"
#include <csignal>
#include <cstring>
#include <unistd.h>

using namespace miscount;

/// Does what the destructors would, for a process that ends without them.
static void cleanUp() {
  ChildProcess::killAll();
  ScratchFolder::removeAll();
}

/// LLVM runs in child processes, so what dies here is miscount.
[[noreturn]] static void giveUp(StringRef Reason) {
  llvm::errs() << "miscount: internal error: " << Reason << "\n";
  cleanUp();
  _exit(InternalFailure);
}

static void endBy(int Signal) {
  cleanUp();
  std::signal(Signal, SIG_DFL);
  std::raise(Signal);
}

int main(int Count, char **Arguments) {
  // The next file that we open would take the place of a closed stream.
  llvm::sys::Process::FixupStandardFileDescriptors();
  llvm::install_fatal_error_handler(
      [](void *, const char *Reason, bool) { giveUp(Reason); });
  for (int Signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT})
    std::signal(Signal, [](int Caught) { giveUp(strsignal(Caught)); });
  // A command that can wind down replaces these. Under nohup they stay ignored.
  for (int Signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT})
    if (std::signal(Signal, endBy) == SIG_IGN)
      std::signal(Signal, SIG_IGN);
  // These then fail the write that caused them, like a full disk.
  for (int Signal : {SIGPIPE, SIGXFSZ})
    std::signal(Signal, [](int) {});
  // If our caller ignores it, no child's status would be kept for us.
  std::signal(SIGCHLD, SIG_DFL);
  return runMiscount(Count, Arguments);
}

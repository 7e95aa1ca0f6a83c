// A runner: it serves jobs on the LLVM that it links, over the socket that it
// gets as standard input.
#include "harness/Death.h"
#include "harness/Harness.h"
#include "harness/linked/Taint.h"
#include "harness/runner/Protocol.h"
#include "support/Archive.h"
#include "llvm/Support/CommandLine.h"
#include <fcntl.h>
#include <sys/time.h>
#include <unistd.h>

using namespace miscount;
using namespace miscount::runner;

/// The timer's signal ends this process. Its children have their own limits.
static void dieAfter(unsigned ProcessorSeconds) {
  itimerval Timer{{}, {ProcessorSeconds, 0}};
  setitimer(ITIMER_PROF, &Timer, nullptr);
}

int main() {
  Channel Owner;
  Owner.Socket = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3);
  // A job that fails is run again in a child, which keeps what it prints.
  int Nowhere = open("/dev/null", O_RDWR);
  for (int Stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    dup2(Nowhere, Stream);
  limitMemory();

  std::unique_ptr<Harness> InProcess = makeLinkedHarness(),
                           Isolated = makeIsolatedHarness();
  Greeting Hello{InProcess->Version, InProcess->MissingParts};
  for (const auto &Option : llvm::cl::getRegisteredOptions())
    Hello.Options.push_back(Option.second->ArgStr.str());
  if (!Owner.send(ProtocolVersion) || !Owner.send(pack(Hello)))
    return 2;

  while (std::optional<std::string> Bytes = Owner.receive()) {
    Request Asked;
    Job J;
    Archive<true>{{}, *Bytes}(Asked, J);
    Bytes.reset();
    Isolated->TimeLimitSeconds = Asked.TimeLimitSeconds;
    dieAfter(timeLimitFor(J, Asked.TimeLimitSeconds));
    bool NeedsChild = Asked.IsIsolated || linked::mayTaintProcess(J);
    if (!Owner.send(pack((NeedsChild ? Isolated : InProcess)->run(J))))
      break;
  }
  // LLVM's static destructors have nothing to save.
  _exit(0);
}

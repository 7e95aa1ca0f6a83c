// A runner: it serves jobs on the LLVM that it links, over the socket that it
// gets as standard input.
#include "harness/Death.h"
#include "harness/Harness.h"
#include "harness/runner/Protocol.h"
#include "support/Archive.h"
#include "llvm/Support/CommandLine.h"
#include <fcntl.h>
#include <sys/time.h>
#include <unistd.h>

using namespace miscount;
using namespace miscount::runner;

/// Either timer's signal ends this process. Zero stops them.
static void dieAfter(unsigned ProcessorSeconds) {
  itimerval Timer{{}, {ProcessorSeconds, 0}};
  setitimer(ITIMER_PROF, &Timer, nullptr);
  alarm(ProcessorSeconds ? usualWaitSeconds(ProcessorSeconds) : 0);
}

int main() {
  int Socket = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3);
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
  if (!sendMessage(Socket, ProtocolVersion) ||
      !sendMessage(Socket, pack(Hello)))
    return 2;

  while (std::optional<std::string> Bytes = receiveMessage(Socket)) {
    auto Asked = unpack<Request>(*Bytes);
    if (Bytes = receiveMessage(Socket); !Bytes)
      break;
    auto J = unpack<Job>(*Bytes);
    Bytes.reset();
    Isolated->TimeLimitSeconds = Asked.TimeLimitSeconds;
    dieAfter(Asked.IsIsolated ? 0 : timeLimitFor(J, Asked.TimeLimitSeconds));
    Observation Observed = (Asked.IsIsolated ? Isolated : InProcess)->run(J);
    dieAfter(0);
    if (!sendMessage(Socket, pack(Observed)))
      break;
  }
  // LLVM's static destructors have nothing to save.
  _exit(0);
}

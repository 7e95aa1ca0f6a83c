#include "harness/runner/RunnerProcess.h"
#include "harness/Death.h"
#include "support/Archive.h"
#include "support/Process.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/Errno.h"
#include <sys/socket.h>
#include <unistd.h>

namespace miscount::runner {

void RunnerProcess::limitWait(unsigned Seconds) {
  timeval Limit{Seconds, 0};
  if (std::exchange(WaitSeconds, Seconds) != Seconds)
    setsockopt(Runner.Socket, SOL_SOCKET, SO_RCVTIMEO, &Limit, sizeof(Limit));
}

Expected<std::unique_ptr<RunnerProcess>>
RunnerProcess::start(StringRef Program) {
  int Ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, Ends))
    return failure("cannot make a socket: " + llvm::sys::StrError());
  std::unique_ptr<RunnerProcess> Self(new RunnerProcess);
  Self->Runner.Socket = Ends[0];
  Self->Owner = getpid();
  MemoryFile Log;
  Self->Process = std::make_unique<ChildProcess>(
      [&] {
        dup2(Ends[1], STDIN_FILENO);
        return execute(Program, {});
      },
      // Symbolizing a stack takes seconds, and signatures do not use it.
      ChildSetup{Log.descriptor(), {{"LLVM_DISABLE_SYMBOLIZATION", "1"}}});
  close(Ends[1]);

  Self->limitWait(60);
  std::optional<std::string> Version = Self->Runner.receive(), Hello;
  if (Version && *Version != ProtocolVersion)
    return failure("'" + Program + "' does not speak " + ProtocolVersion);
  if (!Version || !(Hello = Self->Runner.receive()))
    return failure(cat("'", Program, "' does not start: ",
                       StringRef(Log.read()).split('\n').first));
  Self->Hello = unpack<Greeting>(*Hello);
  return Self;
}

RunnerProcess::~RunnerProcess() {
  close(Runner.Socket);
  // Destroying it would kill the runner that our parent is using.
  if (!isOurs())
    llvm::BuryPointer(std::move(Process));
}

bool RunnerProcess::isOurs() const { return Owner == getpid(); }

std::optional<Observation> RunnerProcess::ask(const Request &How,
                                              const Job &J) {
  ++JobsDone;
  // An isolated job is ended before this, by the runner.
  limitWait(usualWaitSeconds(timeLimitFor(J, How.TimeLimitSeconds)) + 30);
  if (!Runner.send(pack(How) + pack(J)))
    return std::nullopt;
  std::optional<std::string> Answer = Runner.receive();
  return Answer ? std::optional(unpack<Observation>(*Answer)) : std::nullopt;
}

} // namespace miscount::runner

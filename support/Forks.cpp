#include "support/Forks.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/raw_ostream.h"
#include <csignal>
#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace miscount {

Forks::Forks(unsigned Jobs, std::function<bool()> ShouldStop)
    : Jobs(Jobs ? Jobs : llvm::hardware_concurrency().compute_thread_count()),
      ShouldStop(std::move(ShouldStop)) {}

void Forks::start(llvm::function_ref<std::string()> Work) {
  int Ends[2];
  llvm::outs().flush();
  int Pid = pipe2(Ends, O_CLOEXEC) ? -1 : fork();
  if (Pid < 0)
    llvm::report_fatal_error(
        Twine("cannot start a process: ") + llvm::sys::StrError(), false);
  if (Pid > 0) {
    close(Ends[1]);
    return Running.push_back({Pid, Ends[0]});
  }
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  setpgid(0, 0);
  setenv("TMPDIR", Scratch.path().c_str(), true);
  llvm::raw_fd_ostream(Ends[1], /*shouldClose=*/true) << Work();
  _exit(0);
}

std::optional<std::string> Forks::takeOldest() {
  Child Oldest = Running.front();
  std::string Answer;
  for (ssize_t Size = -1; Size != 0;) {
    if (ShouldStop()) {
      abandon();
      return std::nullopt;
    }
    char Buffer[1 << 14];
    if (pollfd Ready{Oldest.Pipe, POLLIN}; poll(&Ready, 1, 100) > 0)
      if (Size = read(Oldest.Pipe, Buffer, sizeof(Buffer)); Size > 0)
        Answer.append(Buffer, Size);
  }
  int Status = 0;
  llvm::sys::RetryAfterSignal(-1, waitpid, Oldest.Pid, &Status, 0);
  close(Oldest.Pipe);
  Running.pop_front();
  return Status == 0 ? std::optional(std::move(Answer)) : std::nullopt;
}

void Forks::abandon() {
  for (Child Unwanted : std::exchange(Running, {})) {
    kill(Unwanted.Pid, SIGKILL);
    llvm::sys::RetryAfterSignal(-1, waitpid, Unwanted.Pid, nullptr, 0);
    close(Unwanted.Pipe);
  }
}

} // namespace miscount

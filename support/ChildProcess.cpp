#include "support/ChildProcess.h"
#include "support/Assert.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/raw_ostream.h"
#include <chrono>
#include <set>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

namespace miscount {

static std::set<int> &liveChildren() {
  static std::set<int> Pids;
  return Pids;
}

void ChildProcess::killAll() {
  for (int Pid : liveChildren()) {
    kill(-Pid, SIGKILL);
    waitpid(Pid, nullptr, 0);
  }
}

ChildProcess::ChildProcess(llvm::function_ref<int()> Body,
                           const ChildSetup &Setup)
    : StopSignal(Setup.StopSignal) {
  llvm::outs().flush();
  Pid = fork();
  if (Pid < 0)
    llvm::report_fatal_error(
        llvm::Twine("cannot start a process: ") + llvm::sys::StrError(), false);
  // Both sides do this, so that the group exists whichever runs first.
  setpgid(Pid, Pid);
  if (Pid > 0) {
    liveChildren().insert(Pid);
    return;
  }
  liveChildren().clear();
  prctl(PR_SET_PDEATHSIG, StopSignal);
  if (Setup.Output >= 0) {
    dup2(Setup.Output, STDOUT_FILENO);
    dup2(Setup.Output, STDERR_FILENO);
  }
  for (const auto &[Name, Value] : Setup.Environment)
    setenv(Name.c_str(), Value.c_str(), true);
  _exit(Body());
}

bool ChildProcess::reap(bool Blocks) {
  if (Status)
    return true;
  int Ending = 0;
  rusage Usage{};
  int Reaped = llvm::sys::RetryAfterSignal(-1, wait4, Pid, &Ending,
                                           Blocks ? 0 : WNOHANG, &Usage);
  if (Reaped == 0)
    return false;
  MISCOUNT_ASSERT(Reaped == Pid, "only the owner of a child waits for it");
  kill(-Pid, SIGKILL);
  liveChildren().erase(Pid);
  Status = WIFSIGNALED(Ending) ? -WTERMSIG(Ending) : WEXITSTATUS(Ending);
  for (const timeval &Time : {Usage.ru_utime, Usage.ru_stime})
    ProcessorSeconds += double(Time.tv_sec) + double(Time.tv_usec) / 1e6;
  return true;
}

void ChildProcess::stop() {
  if (hasEnded())
    return;
  kill(Pid, StopSignal);
  for (unsigned Waits = 0; StopSignal != SIGKILL && Waits < 300; ++Waits) {
    if (hasEnded())
      return;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  kill(Pid, SIGKILL);
  wait();
}

int ChildProcess::status() const {
  MISCOUNT_ASSERT(Status, "the child has ended");
  return *Status;
}

} // namespace miscount

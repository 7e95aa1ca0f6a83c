#include "support/ChildProcess.h"
#include "support/Assert.h"
#include "support/Support.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/raw_ostream.h"
#include <chrono>
#include <map>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

namespace miscount {

/// The stop signal of each, by its id.
static std::map<int, int> &liveChildren() {
  static std::map<int, int> Signals;
  return Signals;
}

/// Ends a child and its group, and leaves it to be waited for.
static void endChild(int Pid, int StopSignal) {
  kill(Pid, StopSignal);
  for (unsigned Waits = 0; StopSignal != SIGKILL && Waits < 300; ++Waits) {
    if (siginfo_t Ended{};
        waitid(P_PID, Pid, &Ended, WEXITED | WNOHANG | WNOWAIT) || Ended.si_pid)
      break;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  kill(-Pid, SIGKILL);
}

void ChildProcess::killAll() {
  for (auto [Pid, StopSignal] : liveChildren()) {
    endChild(Pid, StopSignal);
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
    liveChildren()[Pid] = StopSignal;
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

/// The time that RLIMIT_CPU goes by. Linux counts it in whole ticks, so on a
/// busy machine it may be well above the time that wait4 reports.
static double secondsAgainstLimit(int Pid) {
  // The low bits of a process's clock give its kind, and zero is this one.
  constexpr clockid_t KindBits = 3;
  clockid_t Clock = 0;
  timespec Time{};
  if (!clock_getcpuclockid(Pid, &Clock))
    clock_gettime(Clock & ~KindBits, &Time);
  return double(Time.tv_sec) + double(Time.tv_nsec) / 1e9;
}

bool ChildProcess::reap(bool Blocks) {
  if (Status)
    return true;
  siginfo_t Ended{};
  if (!llvm::sys::RetryAfterSignal(-1, waitid, P_PID, Pid, &Ended,
                                   WEXITED | WNOWAIT |
                                       (Blocks ? 0 : WNOHANG)) &&
      !Ended.si_pid)
    return false;
  double AgainstLimit = secondsAgainstLimit(Pid);
  int Ending = 0;
  rusage Usage{};
  int Reaped = llvm::sys::RetryAfterSignal(-1, wait4, Pid, &Ending, 0, &Usage);
  MISCOUNT_ASSERT(Reaped == Pid, "only the owner of a child waits for it");
  kill(-Pid, SIGKILL);
  liveChildren().erase(Pid);
  Status = WIFSIGNALED(Ending) ? -WTERMSIG(Ending) : WEXITSTATUS(Ending);
  for (const timeval &Time : {Usage.ru_utime, Usage.ru_stime})
    ProcessorSeconds += double(Time.tv_sec) + double(Time.tv_usec) / 1e6;
  ProcessorSeconds = std::max(ProcessorSeconds, AgainstLimit);
  return true;
}

void ChildProcess::stop() {
  if (hasEnded())
    return;
  endChild(Pid, StopSignal);
  wait();
}

double ChildProcess::processorSeconds() const {
  if (Status)
    return ProcessorSeconds;
  // Descendants may have groups of their own, so only their parents tell.
  std::multimap<uint64_t, uint64_t> Children;
  std::map<uint64_t, uint64_t> Ticks;
  std::error_code Problem;
  for (llvm::sys::fs::directory_iterator Entry("/proc", Problem), End;
       !Problem && Entry != End; Entry.increment(Problem)) {
    // A process that has just gone is counted with its parent.
    auto Stat = llvm::MemoryBuffer::getFileAsStream(Entry->path() + "/stat");
    uint64_t Id = leadingNumber(StringRef(Entry->path()).rsplit('/').second);
    if (!Id || !Stat)
      continue;
    // These count from the field after the name. The four times are its own
    // and those of the children that it has waited for.
    constexpr size_t Parent = 1, FirstTime = 11, Times = 4;
    llvm::SmallVector<StringRef> Fields;
    (*Stat)->getBuffer().rsplit(") ").second.split(Fields, ' ');
    if (Fields.size() < FirstTime + Times)
      continue;
    Children.emplace(leadingNumber(Fields[Parent]), Id);
    for (StringRef Time : ArrayRef(Fields).slice(FirstTime, Times))
      Ticks[Id] += leadingNumber(Time);
  }
  uint64_t Sum = 0;
  for (std::vector<uint64_t> Family = {uint64_t(Pid)}; !Family.empty();) {
    uint64_t Member = Family.back();
    Family.pop_back();
    Sum += Ticks[Member];
    for (const auto &Child : llvm::make_range(Children.equal_range(Member)))
      Family.push_back(Child.second);
  }
  return double(Sum) / double(sysconf(_SC_CLK_TCK));
}

int ChildProcess::status() const {
  MISCOUNT_ASSERT(Status, "the child has ended");
  return *Status;
}

} // namespace miscount

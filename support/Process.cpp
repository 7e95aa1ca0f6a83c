#include "support/Process.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/raw_ostream.h"
#include <csignal>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace miscount {

[[noreturn]] static void systemFailure(const char *What) {
  report_fatal_error(Twine("miscount cannot ") + What + ": " + sys::StrError(),
                     false);
}

MemoryFile::MemoryFile(StringRef Contents)
    : Descriptor(memfd_create("miscount", MFD_CLOEXEC)) {
  if (Descriptor < 0)
    systemFailure("create a file in memory");
  append(Contents);
}

MemoryFile::~MemoryFile() { close(Descriptor); }

void MemoryFile::append(StringRef Contents) {
  if (!Contents.empty())
    raw_fd_ostream(Descriptor, /*shouldClose=*/false, /*unbuffered=*/true)
        << Contents;
}

std::string MemoryFile::read() const {
  auto Buffer = MemoryBuffer::getOpenFile(Descriptor, "", /*FileSize=*/-1);
  if (!Buffer)
    systemFailure("read a file in memory");
  return (*Buffer)->getBuffer().str();
}

static void limitThisProcess(unsigned Seconds) {
  auto Limit = [](int Resource, rlim_t Soft, rlim_t Hard) {
    rlimit Value{Soft, Hard};
    setrlimit(Resource, &Value);
  };
  // LLVM answers the first SIGXCPU by naming the running pass.
  Limit(RLIMIT_CPU, Seconds, Seconds + 2);
  Limit(RLIMIT_CORE, 0, 0);
  // AddressSanitizer reserves terabytes.
  if (!LLVM_ADDRESS_SANITIZER_BUILD)
    Limit(RLIMIT_DATA, rlim_t(4) << 30, rlim_t(4) << 30);
  // For a child that waits rather than spins.
  std::signal(SIGALRM, SIG_DFL);
  alarm(60 + 20 * Seconds);
}

ChildResult runChild(function_ref<int()> Body, unsigned Seconds) {
  MemoryFile Log;
  outs().flush();
  pid_t Child = fork();
  if (Child < 0)
    systemFailure("start a process");
  if (Child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    // Its own group keeps Ctrl-C from looking like a crash of LLVM.
    setpgid(0, 0);
    for (int Signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT})
      if (!LLVM_ADDRESS_SANITIZER_BUILD || Signal == SIGABRT)
        std::signal(Signal, SIG_DFL);
    remove_fatal_error_handler();
    dup2(Log.descriptor(), STDOUT_FILENO);
    dup2(Log.descriptor(), STDERR_FILENO);
    limitThisProcess(Seconds);
    _exit(Body());
  }

  int Status = 0;
  rusage Usage{};
  sys::RetryAfterSignal(-1, wait4, Child, &Status, 0, &Usage);
  ChildResult Result;
  Result.Status = WIFSIGNALED(Status) ? -WTERMSIG(Status) : WEXITSTATUS(Status);
  Result.TimedOut = Result.Status == -SIGXCPU || Result.Status == -SIGALRM ||
                    (Result.Status == -SIGKILL &&
                     Usage.ru_utime.tv_sec + Usage.ru_stime.tv_sec >= Seconds);
  Result.Log = Log.read();
  if (Result.Status < 0)
    Result.Log += cat("Killed by signal: ", strsignal(-Result.Status), "\n");
  return Result;
}

int execute(StringRef Program, ArrayRef<std::string> Arguments) {
  std::string Path = Program.str();
  std::vector<char *> Words = {Path.data()};
  for (const std::string &Argument : Arguments)
    Words.push_back(const_cast<char *>(Argument.c_str()));
  Words.push_back(nullptr);
  execv(Path.c_str(), Words.data());
  errs() << "error: cannot run " << Path << ": " << sys::StrError() << "\n";
  return 127;
}

ChildResult runProgram(StringRef Program, ArrayRef<std::string> Arguments,
                       StringRef Folder, unsigned Seconds) {
  return runChild(
      [&] {
        // Symbolizing a stack takes seconds, and signatures do not use it.
        setenv("LLVM_DISABLE_SYMBOLIZATION", "1", true);
        return chdir(Folder.str().c_str()) ? 127 : execute(Program, Arguments);
      },
      Seconds);
}

unsigned timeLimitFor(const Job &J, unsigned Base) {
  size_t Bytes = J.Profile.size();
  for (const std::string &Module : J.Modules)
    Bytes += Module.size();
  return Base + Bytes / 20000;
}

Observation::EndingKind endingOf(const ChildResult &Child) {
  auto Says = [&](std::initializer_list<StringRef> Phrases) {
    return any_of(Phrases, [&](StringRef Phrase) {
      return StringRef(Child.Log).contains(Phrase);
    });
  };
  if (Child.TimedOut)
    return Observation::TimedOut;
  if (Child.Status == 0)
    return Observation::Finished;
  // llc only warns, and goes on for a processor that has no instructions.
  if (Says({"is not a recognized processor"}))
    return Observation::Rejected;
  if (Says(
          {"Bad machine code", "Broken module found", "Broken function found"}))
    return Observation::InvalidOutput;
  if (Child.Status < 0 || Says({"LLVM ERROR", "Sanitizer", "runtime error:"}))
    return Observation::Crashed;
  return Observation::Rejected;
}

} // namespace miscount

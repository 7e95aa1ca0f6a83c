#include "support/Process.h"
#include "support/ChildProcess.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/raw_ostream.h"
#include <csignal>
#include <sys/resource.h>
#include <unistd.h>

using namespace llvm;

namespace miscount {

static void limit(int Resource, rlim_t Soft, rlim_t Hard) {
  rlimit Value{Soft, Hard};
  setrlimit(Resource, &Value);
}

void limitMemory() {
  limit(RLIMIT_CORE, 0, 0);
  // AddressSanitizer reserves terabytes.
  if (!LLVM_ADDRESS_SANITIZER_BUILD)
    limit(RLIMIT_DATA, rlim_t(4) << 30, rlim_t(4) << 30);
}

static void limitThisProcess(unsigned Seconds, unsigned WaitSeconds) {
  // LLVM answers the first SIGXCPU by naming the running pass.
  limit(RLIMIT_CPU, Seconds, Seconds + 2);
  limitMemory();
  // For a child that waits rather than spins.
  std::signal(SIGALRM, SIG_DFL);
  alarm(WaitSeconds ? WaitSeconds : usualWaitSeconds(Seconds));
}

ChildResult runChild(function_ref<int()> Body, unsigned Seconds,
                     unsigned WaitSeconds) {
  MemoryFile Log;
  ChildProcess Child(
      [&] {
        for (int Signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT})
          if (!LLVM_ADDRESS_SANITIZER_BUILD || Signal == SIGABRT)
            std::signal(Signal, SIG_DFL);
        for (int Signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXFSZ})
          std::signal(Signal, SIG_DFL);
        remove_fatal_error_handler();
        limitThisProcess(Seconds, WaitSeconds);
        return Body();
      },
      {Log.descriptor()});
  Child.wait();

  ChildResult Result;
  Result.Status = Child.status();
  // LLVM's handler of SIGXCPU allocates, and may die of any signal itself.
  Result.TimedOut = Result.Status == -SIGXCPU || Result.Status == -SIGALRM ||
                    (Result.Status < 0 && Child.processorSeconds() >= Seconds);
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
                       StringRef Folder, unsigned Seconds,
                       unsigned WaitSeconds) {
  return runChild(
      [&] {
        // Symbolizing a stack takes seconds, and signatures do not use it.
        setenv("LLVM_DISABLE_SYMBOLIZATION", "1", true);
        return chdir(Folder.str().c_str()) ? 127 : execute(Program, Arguments);
      },
      Seconds, WaitSeconds);
}

} // namespace miscount

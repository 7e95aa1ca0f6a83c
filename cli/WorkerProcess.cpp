#include "cli/WorkerProcess.h"
#include "cases/Files.h"
#include "fuzzers/Worker.h"
#include "harness/Process.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include <csignal>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace fs = llvm::sys::fs;

namespace miscount {

static std::vector<std::string> engineArguments(const Campaign &Run,
                                                Target Kind, unsigned Number,
                                                StringRef Folder) {
  bool IsLinked = Run.LLVM->IsLinked;
  std::vector<std::string> Arguments = {
      cat("-seed=", Run.Seed + Number), "-max_len=4096", "-len_control=0",
      // The model's mutators already stack their changes.
      "-mutate_depth=2", "-rss_limit_mb=2500", "-detect_leaks=0",
      "-print_funcs=0",
      // An external run has a time limit of its own.
      cat("-timeout=", IsLinked ? 10 : 0),
      cat("-artifact_prefix=", Folder, "/"),
      cat(Run.Folder, "/corpus/", nameOf(Kind))};
  // Replaying seeds through spawned tools would take the first minutes.
  if (std::string Seeds = cat(corpusFolder(), "/seeds/", nameOf(Kind));
      !Run.O.NoCorpus && IsLinked && fs::is_directory(Seeds))
    Arguments.push_back(Seeds);
  return Arguments;
}

Expected<std::unique_ptr<WorkerProcess>> WorkerProcess::start(Campaign &Run,
                                                              Target Kind,
                                                              unsigned Number,
                                                              double Seconds) {
  std::string Program = siblingProgram(cat("fuzz-", nameOf(Kind)));
  if (!fs::can_execute(Program))
    return failure("'" + Program + "' is missing; build the target 'fuzzers'");
  std::unique_ptr<WorkerProcess> Self(
      new WorkerProcess(Run, Kind, Run.seconds() + Seconds));
  Self->Folder = cat(Run.Folder, "/workers/", getpid(), "-", Number);
  std::string Log = Self->Folder + "/log";
  if (Error Problem = writeFile(Log, ""))
    return Problem;
  if (auto Problem =
          fs::create_directories(Run.Folder + "/corpus/" + nameOf(Kind)))
    return failure("cannot create the corpus in '" + Run.Folder +
                   "': " + Problem.message());

  WorkerSettings Settings{Self->Folder, Run.O.llvm(), Run.Settings,
                          !Run.O.NoKnown};
  Self->Pid = fork();
  if (Self->Pid < 0)
    return internalFailure("cannot start a worker");
  if (Self->Pid > 0)
    return Self;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  setpgid(0, 0);
  int Descriptor = ::open(Log.c_str(), O_WRONLY | O_APPEND);
  dup2(Descriptor, STDOUT_FILENO);
  dup2(Descriptor, STDERR_FILENO);
  setenv(WorkerVariable, prettyJson(Settings).c_str(), true);
  // What the worker leaves behind then goes with its folder.
  llvm::SmallString<128> Scratch(Self->Folder);
  fs::make_absolute(Scratch);
  setenv("TMPDIR", Scratch.c_str(), true);
  _exit(execute(Program, engineArguments(Run, Kind, Number, Self->Folder)));
}

WorkerProcess::~WorkerProcess() {
  stop();
  fs::remove_directories(Folder);
  fs::remove(Run.Folder + "/workers");
}

bool WorkerProcess::poll() {
  if (int Status = 0; Pid > 0 && waitpid(Pid, &Status, WNOHANG) == Pid) {
    Pid = 0;
    Failed = Status != 0;
  }
  return Pid <= 0;
}

void WorkerProcess::stop() {
  if (poll())
    return;
  kill(Pid, SIGKILL);
  waitpid(std::exchange(Pid, 0), nullptr, 0);
}

std::string WorkerProcess::endOfLog() const {
  constexpr uint64_t Length = 16384;
  uint64_t Size = 0;
  fs::file_size(Folder + "/log", Size);
  auto End = llvm::MemoryBuffer::getFileSlice(
      Folder + "/log", std::min(Size, Length), Size - std::min(Size, Length));
  return End ? (*End)->getBuffer().str() : "";
}

Campaign::Progress WorkerProcess::progress() {
  if (auto Text = llvm::expectedToOptional(readFile(Folder + "/tally.json")))
    Last.Done =
        llvm::expectedToOptional(json::parse<Tally>(*Text)).value_or(Last.Done);
  Last.Coverage =
      std::max(Last.Coverage,
               leadingNumber(StringRef(endOfLog()).rsplit(" cov: ").second));
  return Last;
}

Error WorkerProcess::collect() {
  auto Confirm = [&](const std::string &Path, StringRef Claim) -> Error {
    Expected<std::string> Bytes = readFile(Path);
    if (!Bytes)
      return Bytes.takeError();
    fs::remove(Path);
    return Run.hasSaved(Claim) ? Error::success()
                               : Run.confirm(decode(*Bytes, Kind), Claim);
  };
  for (const std::string &Path : listFolder(Folder + "/found"))
    if (Error Problem =
            Confirm(Path, llvm::fromHex(llvm::sys::path::stem(Path))))
      return Problem;
  if (!std::exchange(Failed, false))
    return Error::success();

  std::string Log = endOfLog();
  if (StringRef Said = between(Log, "miscount: error: ", "\n"); !Said.empty())
    return failure(Said);
  if (!fs::exists(Folder + "/current"))
    return internalFailure("the fuzzer did not start:\n" + Log);
  StringRef Summary = between(Log, "SUMMARY: libFuzzer: ", "\n");
  return Confirm(Folder + "/current",
                 cat("a worker ended: ", Summary.empty() ? "killed" : Summary));
}

} // namespace miscount

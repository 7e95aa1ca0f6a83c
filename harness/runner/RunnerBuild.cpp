#include "harness/runner/RunnerBuild.h"
#include "harness/Cache.h"
#include "support/ChildProcess.h"
#include "support/Files.h"
#include "support/Process.h"
#include "llvm/Support/Duration.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include <cstring>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace miscount::runner {

namespace {

/// The folder of one runner: of one LLVM, from one version of its source.
class RunnerFolder {
public:
  static Expected<RunnerFolder> of(const Harness &Tools);

  /// Whether the last build, good or bad, was of this LLVM as it is now.
  bool isCurrent() const { return read("stamp") == Stamp; }
  /// Fails only for a cause that may pass, and then leaves no stamp.
  Error build(const Harness &Tools);
  Expected<std::string> program() const;
  Expected<std::string> plugin(const Harness &Tools, StringRef Name);
  /// Runs \p Work while no other process works in this folder.
  Error whileLocked(const Harness &Tools, llvm::function_ref<Error()> Work);

  std::string Path;

private:
  std::string read(StringRef Name) const {
    return llvm::expectedToOptional(readFile(Path + "/" + Name)).value_or("");
  }
  Error unpack();
  int runCMake(ArrayRef<std::string> Arguments);
  int configureAndCompile(bool Probes);
  void removeOlderVersions() const;

  std::string Archive, Package, Stamp, CMake, Log;
};

} // namespace

static std::string librariesOf(const Harness &Tools) {
  for (StringRef Name : {"/lib", "/lib64"})
    if (std::string Folder = cat(path::parent_path(Tools.ToolFolder), Name);
        fs::exists(Folder + "/cmake/llvm/LLVMConfig.cmake"))
      return Folder;
  return "";
}

bool canHaveRunner(const Harness &Tools) {
  return Tools.Major >= FirstReleaseWithRunner && !librariesOf(Tools).empty();
}

Expected<RunnerFolder> RunnerFolder::of(const Harness &Tools) {
  if (Tools.Major < FirstReleaseWithRunner)
    return failure(
        cat("a runner needs LLVM ", FirstReleaseWithRunner, " or later"));
  RunnerFolder Self;
  std::string Libraries = librariesOf(Tools);
  if (Libraries.empty())
    return failure("it has no lib/cmake/llvm, and a runner needs its libraries "
                   "and headers");
  Self.Package = Libraries + "/cmake/llvm";
  Self.Stamp = digest(describeFiles(Libraries, {"libLLVM"}) +
                      describeFiles(Self.Package, {"LLVMConfig"}) +
                      describeFiles(Tools.ToolFolder, {"llvm-lto2", "lli"}));

  Self.Archive = besideProgram("miscount-runner.tar");
  Expected<std::string> Source = readFile(Self.Archive);
  if (!Source)
    return Source.takeError();
  llvm::SmallString<128> Cache(cacheFolder());
  if (Cache.empty() || fs::make_absolute(Cache))
    return failure("there is no cache folder for a runner; set MISCOUNT_CACHE");
  Self.Path =
      cat(Cache, "/runners/", digest(Tools.ToolFolder), "-", digest(*Source));
  return Self;
}

/// Runs \p Program below this process, which leads a group. On SIGTERM it stays
/// until the whole group has wound down: CMake passes no signal on, and only
/// Ninja can end the compilers, as each has a group of its own.
static int superviseBuild(StringRef Program, ArrayRef<std::string> Arguments) {
  sigset_t Awaited, Usual;
  sigemptyset(&Awaited);
  sigaddset(&Awaited, SIGTERM);
  sigaddset(&Awaited, SIGCHLD);
  sigprocmask(SIG_BLOCK, &Awaited, &Usual);
  std::signal(SIGTERM, SIG_DFL);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  int Build = fork();
  if (Build == 0) {
    sigprocmask(SIG_SETMASK, &Usual, nullptr);
    return execute(Program, Arguments);
  }
  for (int Ending = 0; Build > 0 && sigwaitinfo(&Awaited, nullptr) != SIGTERM;)
    if (waitpid(Build, &Ending, WNOHANG) == Build) {
      if (WIFEXITED(Ending))
        return WEXITSTATUS(Ending);
      break;
    }
  kill(0, SIGTERM);
  while (wait(nullptr) > 0)
    continue;
  // A status would be taken for the fault of this LLVM, and be remembered.
  return raise(SIGKILL);
}

int RunnerFolder::runCMake(ArrayRef<std::string> Arguments) {
  MemoryFile Output;
  ChildProcess Child(
      [&] {
        return chdir(Path.c_str()) ? 127 : superviseBuild(CMake, Arguments);
      },
      {Output.descriptor(), {}, SIGTERM});
  Child.wait();
  Log += Output.read();
  return Child.status();
}

int RunnerFolder::configureAndCompile(bool Probes) {
  Log.clear();
  // Ninja goes by time, and a package's new files may be older than ours.
  fs::remove(Path + "/build/miscount-runner");
  if (int Status = runCMake({"-S", "cmake/runner", "-B", "build", "-G", "Ninja",
                             "-DLLVM_DIR=" + Package,
                             cat("-DMISCOUNT_PROBE=", Probes ? "ON" : "OFF")}))
    return Status;
  return runCMake({"--build", "build"});
}

/// Each takes a hundred megabytes. Another miscount may still use a recent one.
void RunnerFolder::removeOlderVersions() const {
  auto Limit = std::chrono::system_clock::now() - std::chrono::hours(24 * 7);
  for (const std::string &Other : listFolder(path::parent_path(Path)))
    if (fs::file_status Built; StringRef(Other).rsplit('-').first ==
                                   StringRef(Path).rsplit('-').first &&
                               !fs::status(Other + "/stamp", Built) &&
                               Built.getLastModificationTime() < Limit)
      fs::remove_directories(Other);
}

/// The first error of the compiler, the linker or CMake.
static std::string firstError(StringRef Log) {
  for (StringRef Line : llvm::split(Log, '\n'))
    if (Line.starts_with("CMake Error") && Line.ends_with(":")) {
      // Its message is the paragraph below.
      llvm::SmallVector<StringRef> Words;
      llvm::SplitString(between(Log.split(Line).second, "\n", "\n\n")
                            .split("\nCall Stack")
                            .first,
                        Words);
      return llvm::join(Words, " ");
    } else if (Line.contains("error: ") || Line.starts_with("CMake Error")) {
      return Line.substr(0, 200).str();
    }
  return "it names no error";
}

Error RunnerFolder::unpack() {
  for (StringRef Needed : {"ninja", "cmake"}) {
    llvm::ErrorOr<std::string> Found = llvm::sys::findProgramByName(Needed);
    if (!Found)
      return failure("building a runner needs " + Needed);
    CMake = *Found;
  }
  if (runCMake({"-E", "tar", "xf", Archive}))
    return failure("cannot unpack the runner's source in '" + Path + "'");
  return Error::success();
}

Error RunnerFolder::build(const Harness &Tools) {
  bool IsFirst = !fs::exists(Path + "/stamp");
  llvm::errs() << "miscount: " << (IsFirst ? "building" : "rebuilding")
               << " the runner for " << Tools.description()
               << (IsFirst ? ", which takes a minute or two" : "") << "\n";
  fs::remove(Path + "/stamp");
  if (Error Problem = unpack())
    return Problem;

  // Objects can be kept while only the libraries change.
  std::string Configuration = describeFiles(Package, {"LLVMConfig"});
  if (read("configuration") != Configuration)
    fs::remove_directories(Path + "/build");
  int Status = configureAndCompile(/*Probes=*/false);
  if (Status > 0)
    Status = configureAndCompile(/*Probes=*/true);
  if (Status < 0 || StringRef(Log).contains(strerror(ENOSPC)))
    return failure("the build of its runner was cut short");

  std::string Problem = Status ? cat("its runner does not build (", Path,
                                     "/build.log): ", firstError(Log))
                               : "";
  // The stamp comes last, as it says that all is there.
  for (const auto &[Name, Contents] :
       std::initializer_list<std::pair<StringRef, StringRef>>{
           {"build.log", Log},
           {"configuration", Configuration},
           {"problem", Problem},
           {"stamp", Stamp}})
    if (Error Unwritten = writeFile(Path + "/" + Name, Contents))
      return Unwritten;
  removeOlderVersions();
  return Error::success();
}

Expected<std::string> RunnerFolder::program() const {
  if (std::string Problem = read("problem"); !Problem.empty())
    return failure(Problem);
  return Path + "/build/miscount-runner";
}

Error RunnerFolder::whileLocked(const Harness &Tools,
                                llvm::function_ref<Error()> Work) {
  std::error_code Problem;
  // If this fails, so does opening the lock.
  fs::create_directories(Path);
  llvm::raw_fd_ostream LockFile(Path + "/lock", Problem);
  if (Problem)
    return failure("cannot build a runner in '" + Path +
                   "': " + Problem.message());
  if (errorToBool(
          LockFile.tryLockFor(std::chrono::milliseconds(1000)).takeError()))
    llvm::errs() << "miscount: waiting for another build of the runner for "
                 << Tools.description() << "\n";
  Expected<fs::FileLocker> Lock = LockFile.lock();
  if (!Lock)
    return Lock.takeError();
  return Work();
}

Expected<std::string> RunnerFolder::plugin(const Harness &Tools,
                                           StringRef Name) {
  std::string Folder = cat("plugin-", Name), StampFile = Folder + "/stamp";
  auto Build = [&]() -> Error {
    if (read(StampFile) == Stamp)
      return Error::success();
    llvm::errs() << "miscount: building a plugin for " << Tools.description()
                 << "\n";
    if (Error Problem = unpack())
      return Problem;
    fs::remove_directories(Path + "/" + Folder);
    if (runCMake({"-S", "cmake/runner", "-B", Folder, "-G", "Ninja",
                  "-DLLVM_DIR=" + Package}) ||
        runCMake({"--build", Folder, "--target", cat("miscount-", Name)}))
      return failure("it does not build: " + firstError(Log));
    return writeFile(Path + "/" + StampFile, Stamp);
  };
  if (Error Problem = whileLocked(Tools, Build))
    return Problem;
  return cat(Path, "/", Folder, "/libmiscount-", Name, ".so");
}

Expected<std::string> prepareRunner(const Harness &Tools) {
  Expected<RunnerFolder> Folder = RunnerFolder::of(Tools);
  if (!Folder)
    return Folder.takeError();
  if (Folder->isCurrent())
    return Folder->program();

  if (Error Unbuilt = Folder->whileLocked(Tools, [&] {
        return Folder->isCurrent() ? Error::success() : Folder->build(Tools);
      }))
    return Unbuilt;
  return Folder->program();
}

Expected<std::string> preparePlugin(const Harness &Tools, StringRef Name) {
  Expected<RunnerFolder> Folder = RunnerFolder::of(Tools);
  return Folder ? Folder->plugin(Tools, Name) : Folder.takeError();
}

void forgetFailedBuild(const Harness &Tools) {
  // An LLVM that can have no runner has no build to forget.
  std::optional<RunnerFolder> Folder =
      llvm::expectedToOptional(RunnerFolder::of(Tools));
  if (Folder && errorToBool(Folder->program().takeError())) {
    fs::remove(Folder->Path + "/stamp");
    fs::remove(Folder->Path + "/configuration");
  }
}

} // namespace miscount::runner

#include "cli/audit/UserBuild.h"
#include "cli/Commands.h"
#include "cli/audit/TakenBranches.h"
#include "cli/build/CompileCommands.h"
#include "support/Archive.h"
#include "support/ChildProcess.h"
#include "support/Process.h"
#include "llvm/Support/FileSystem.h"
#include <fcntl.h>
#include <thread>
#include <unistd.h>

namespace fs = llvm::sys::fs;

namespace miscount {

static StringRef lastLinesOf(StringRef Log) {
  size_t Start = Log.rtrim().size();
  for (unsigned Lines = 12; Lines && Start != StringRef::npos; --Lines)
    Start = Log.rfind('\n', Start);
  return Log.substr(Start + 1).rtrim().take_back(2000);
}

Error UserBuild::shell(StringRef What, ArrayRef<std::string> Prefix,
                       const std::string &Command,
                       const Settings &Environment) {
  std::vector<std::string> Words = Prefix;
  // With a trap, the shell waits until a stopped build has tidied up.
  Words.insert(Words.end(),
               {"/bin/sh", "-c", "trap 'exit 143' TERM; " + Command});
  MemoryFile Log;
  ChildProcess Child(
      [&] {
        // The command runs several times, and could read its input only once.
        dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
        for (int Signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE})
          std::signal(Signal, SIG_DFL);
        return execute(Words[0], ArrayRef(Words).drop_front());
      },
      {Log.descriptor(), Environment, SIGTERM});
  while (!Child.hasEnded() && !wasInterrupted())
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  if (wasInterrupted()) {
    Child.signalGroup(SIGTERM);
    return failure("interrupted in " + What);
  }
  if (!Child.status())
    return Error::success();
  std::string Output = Log.read();
  return failure(cat(What, " ends with status ", Child.status(), ": ", Command,
                     Output.empty() ? "" : "\n", lastLinesOf(Output)));
}

Expected<std::string> UserBuild::prepare(StringRef OtherTools,
                                         Settings &Environment) {
  std::string Folder = absolutePath(Scratch / cat(++Builds));
  if (StringRef(Folder).find_first_of(" \t\"'\\#,") != StringRef::npos)
    return failure("clang cannot be given the path '" + Folder +
                   "'; set TMPDIR to a folder with a plainer name");
  std::string Loader = Folder + "/loader.so";
  for (StringRef Part : {"/modules", "/counts", "/weights", "/profiles"})
    if (std::error_code Problem = fs::create_directories(Folder + Part))
      return failure("cannot create '" + Folder + "': " + Problem.message());
  if (fs::create_link(besideProgram("miscount-audit.so"), Loader) ||
      fs::create_link(besideProgram("miscount"), Folder + "/miscount"))
    return failure("cannot make links in '" + Folder + "'");
  // A command's own options come after those of such a file, and so win.
  if (Error Problem = llvm::joinErrors(
          writeFile(Folder + "/clang.cfg",
                    "-gline-tables-only -fno-temp-file\n"),
          writeFile(Folder + "/lld.cfg",
                    cat("-fuse-ld=lld -Wl,--load-pass-plugin=", Loader, "\n"))))
    return Problem;
  // clang's driver edits each of its commands by this, whatever runs it.
  std::string Edits = cat(
      "# ", OtherTools.empty() ? "" : "s/^-fpass-plugin=.*/-w/ ",
      "s/^-Wl,--thinlto-cache-dir=.*/-w/ s/^-fuse-ld=lld(-[0-9]+)?$/--config=",
      Folder, "/lld.cfg/ ^--config=", Folder,
      "/clang.cfg ^-Qunused-arguments +-fpass-plugin=", Loader);
  if (const char *Own = getenv("CCC_OVERRIDE_OPTIONS"))
    Edits = cat("# ", StringRef(Own).ltrim('#'), StringRef(Edits).drop_front());
  // A compiler's cache knows nothing of that, and must keep nothing of it.
  Environment = {{"CCC_OVERRIDE_OPTIONS", Edits},
                 {"CCACHE_DISABLE", "1"},
                 {"SCCACHE_C_CUSTOM_CACHE_BUSTER", Folder},
                 {audit::FolderVariable.str(), Folder}};
  if (!OtherTools.empty())
    Environment.emplace_back("MISCOUNT_AUDIT_TOOLS", OtherTools);
  return Folder;
}

Error UserBuild::build(StringRef What, const Settings &Environment,
                       StringRef Folder) {
  llvm::errs() << "miscount: building " << What << "\n";
  Tree.ageMarkedFiles();
  Error Problem = shell("the build", {}, O.BuildCommand, Environment);
  // Even a build that has failed may have written outside the current folder.
  for (const std::string &Path : listFolder(Folder + "/modules"))
    if (auto Bytes = llvm::expectedToOptional(readFile(Path)))
      Tree.addFolder(unpack<audit::AuditedModule>(*Bytes).Folder);
  return Problem;
}

Expected<audit::RealRun> UserBuild::count(StringRef OtherTools) {
  Settings Environment;
  Expected<std::string> Folder = prepare(OtherTools, Environment);
  if (!Folder)
    return Folder.takeError();
  // A rule may make a program straight from its sources.
  for (bool AndPrograms : {false, true}) {
    if (!listFolder(*Folder + "/modules").empty())
      break;
    Tree.ageObjects(AndPrograms);
    if (Error Problem =
            build(OtherTools.empty() ? "with counters"
                                     : "with counters on the baseline",
                  Environment, *Folder))
      return Problem;
  }
  if (listFolder(*Folder + "/modules").empty())
    return failure("the build ran no clang; name a command that compiles "
                   "everything, such as 'make clean all'");
  // A build may run what it has made.
  for (const std::string &Path : listFolder(*Folder + "/counts"))
    fs::remove(Path);
  llvm::errs() << "miscount: running the workload\n";
  for (const std::string &Command : O.RunCommands)
    if (Error Problem = shell("the workload", {}, Command))
      return Problem;
  return audit::RealRun::load(*Folder);
}

Expected<uint64_t>
UserBuild::measure(StringRef Name,
                   const std::map<std::string, audit::SiteWeights> &Weights) {
  Settings Environment;
  Expected<std::string> Folder = prepare("", Environment);
  if (!Folder)
    return Folder.takeError();
  Environment.emplace_back(audit::WeightsVariable, *Folder + "/weights");
  for (const auto &[Module, Own] : Weights)
    if (Error Problem = writeFile(cat(*Folder, "/weights/", Module), pack(Own)))
      return Problem;
  if (Error Problem = build(Name, Environment, *Folder))
    return Problem;
  for (const std::string &Module : llvm::make_first_range(Weights))
    if (!fs::exists(cat(*Folder, "/weights/", Module, ".used")))
      return failure("the build does not come to the same code each time");
  std::string Profiles = *Folder + "/profiles";
  for (const std::string &Command : O.RunCommands)
    if (Error Problem = shell("the workload under Valgrind",
                              callgrindCommand(Profiles), Command))
      return Problem;
  return takenBranchesIn(Profiles);
}

Error UserBuild::restore() {
  if (Tree.ageMarkedFiles().empty())
    return Error::success();
  llvm::errs() << "miscount: building as usual, to leave the tree so\n";
  forgetInterrupt();
  std::string Failure = toString(shell("the last build", {}, O.BuildCommand));
  std::vector<std::string> Left = Tree.ageMarkedFiles();
  if (Left.empty() && Failure.empty())
    return Error::success();
  constexpr size_t MostNamed = 20;
  return failure(
      cat(Failure, Failure.empty() || Left.empty() ? "" : "\n",
          Left.empty()
              ? ""
              : cat(Left.size(),
                    " files still hold the audit's code, and are dated 1970 so "
                    "that a build replaces them: ",
                    llvm::join(ArrayRef(Left).take_front(MostNamed), ", "),
                    Left.size() > MostNamed ? " and more" : "")));
}

} // namespace miscount

#include "cli/build/ClangDriver.h"
#include "support/Files.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/StringSaver.h"
#include <unistd.h>

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace miscount {

static constexpr unsigned DriverSeconds = 30;

static bool isAssembly(StringRef File) {
  return llvm::is_contained({".s", ".S", ".sx", ".asm", ".ASM", ".nasm"},
                            path::extension(File));
}

/// \p Words from the compiler on. Variables that they set go in \p Environment.
static ArrayRef<std::string>
withoutLaunchers(ArrayRef<std::string> Words,
                 std::vector<std::string> &Environment) {
  while (Words.size() > 1) {
    StringRef Name = path::filename(Words[0]);
    StringRef Variable = StringRef(Words[0]).split('=').first;
    if (Variable != Words[0] && !Variable.contains('/') &&
        !Variable.starts_with("-"))
      Environment.push_back(Words[0]);
    else if (Name == "cmake" && Words.size() > 3 && Words[2] == "env")
      Words = Words.drop_front(2);
    else if (!llvm::is_contained({"env", "--", "ccache", "sccache", "distcc",
                                  "icecc", "buildcache"},
                                 Name))
      break;
    Words = Words.drop_front();
  }
  return Words;
}

/// Whether \p Word would split one job into several, with files between them.
static bool splitsTheJob(StringRef Word) {
  return Word.ltrim('-').starts_with("save-temps") ||
         Word.starts_with("-fembed-bitcode") ||
         Word.ltrim('-') == "no-integrated-cpp";
}

/// The arguments with which the driver only prints the jobs of \p Given, and
/// touches no file outside \p Scratch.
static Expected<std::vector<std::string>>
dryRunOf(ArrayRef<std::string> Given, const CompileCommand &Command,
         const ScratchFolder &Scratch) {
  llvm::SmallVector<const char *> Expanded;
  for (const std::string &Word : Given)
    Expanded.push_back(Word.c_str());
  llvm::BumpPtrAllocator Arena;
  if (Error Problem =
          llvm::cl::ExpansionContext(Arena, llvm::cl::TokenizeGNUCommandLine)
              .setCurrentDir(Command.Folder)
              .expandResponseFiles(Expanded))
    return Problem;

  std::vector<std::string> Words = {"-###", "-fno-color-diagnostics",
                                    "-Qunused-arguments"};
  llvm::copy_if(Expanded, std::back_inserter(Words), [](StringRef Word) {
    return !splitsTheJob(Word) && Word != "-fcolor-diagnostics" &&
           !Word.starts_with("-fdiagnostics-color");
  });
  // Even under -###, the driver deletes the file of the last -MJ. An earlier
  // one may stand in a configuration file, so ours overrides it.
  Words.insert(llvm::find(Words, "--"),
               "-MJ" + absolutePath(Scratch / "command.json"));
  // With a place for its interface, a C++ module is compiled in one job.
  if (llvm::is_contained({".cppm", ".ccm", ".cxxm", ".c++m"},
                         path::extension(Command.File)) ||
      llvm::is_contained(Words, "c++-module"))
    Words.insert(llvm::find(Words, "--"),
                 "-fmodule-output=" + absolutePath(Scratch / "module.pcm"));
  return Words;
}

Expected<std::vector<FrontendJob>>
frontendJobsOf(const CompileCommand &Command) {
  std::vector<FrontendJob> Jobs;
  if (isAssembly(Command.File))
    return Jobs;
  std::vector<std::string> Environment;
  ArrayRef<std::string> Given = withoutLaunchers(Command.Words, Environment);
  llvm::ErrorOr<std::string> Compiler = llvm::sys::findProgramByName(Given[0]);
  if (!Compiler || !fs::can_execute(absolutePath(*Compiler, Command.Folder)))
    return failure("there is no compiler '" + Given[0] + "'");
  if (!fs::is_directory(Command.Folder))
    return failure("there is no folder '" + Command.Folder + "' to compile in");

  if (Given.size() > 2 && Given[1] == "-cc1")
    return std::vector<FrontendJob>{
        {*Compiler, Command.Folder, Given.drop_front().vec()}};

  std::string NoRoom;
  ScratchFolder Scratch(NoRoom);
  if (!NoRoom.empty())
    return failure(NoRoom);
  Expected<std::vector<std::string>> Words =
      dryRunOf(Given.drop_front(), Command, Scratch);
  if (!Words)
    return Words.takeError();
  // The driver reads variables such as CPATH, and passes on what they say.
  ChildResult Result = runChild(
      [&] {
        for (std::string &Setting : Environment)
          putenv(Setting.data());
        return chdir(Command.Folder.c_str()) ? 127 : execute(*Compiler, *Words);
      },
      DriverSeconds);
  if (!StringRef(Result.Log).contains("InstalledDir:"))
    return failure("'" + Given[0] +
                   "' is not clang, and miscount checks only LLVM");
  if (Result.Status || StringRef(Result.Log).contains(": error: "))
    return failureOf(*Compiler, Result);

  llvm::BumpPtrAllocator Arena;
  llvm::StringSaver Saver(Arena);
  for (StringRef Line : llvm::split(Result.Log, '\n')) {
    llvm::SmallVector<const char *> Job;
    llvm::cl::TokenizeGNUCommandLine(Line, Saver, Job);
    if (Job.size() > 2 && StringRef(Job[1]) == "-cc1" &&
        llvm::any_of(Job, generatesCode))
      Jobs.push_back({absolutePath(Job[0], Command.Folder),
                      Command.Folder,
                      {Job.begin() + 1, Job.end()}});
  }
  return Jobs;
}

} // namespace miscount

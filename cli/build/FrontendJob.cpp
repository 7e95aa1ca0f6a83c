#include "cli/build/FrontendJob.h"
#include "support/Files.h"
#include "support/Process.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/StringSaver.h"

namespace miscount {

static constexpr unsigned DriverSeconds = 30, FrontendSeconds = 1800;

static bool generatesCode(StringRef Action) {
  return llvm::is_contained({"-emit-obj", "-emit-llvm-bc", "-emit-llvm", "-S"},
                            Action);
}

std::vector<std::string> FrontendJob::valuesOf(StringRef Flag) const {
  std::vector<std::string> Values;
  for (size_t At = 0; At < Arguments.size(); ++At)
    if (StringRef Word = Arguments[At]; !Flag.ends_with("=")) {
      if (Word == Flag && ++At < Arguments.size())
        Values.push_back(Arguments[At]);
    } else if (Word.consume_front(Flag)) {
      Values.push_back(Word.str());
    }
  return Values;
}

std::string FrontendJob::valueOf(StringRef Flag) const {
  std::vector<std::string> Values = valuesOf(Flag);
  return Values.empty() ? "" : Values.back();
}

std::string FrontendJob::fileOf(StringRef Flag) const {
  std::string Path = valueOf(Flag);
  return Path.empty() ? "" : absolutePath(Path, Folder);
}

std::string FrontendJob::toolFolder() const {
  llvm::SmallString<128> Real;
  llvm::sys::fs::real_path(Program, Real);
  return llvm::sys::path::parent_path(Real).str();
}

std::string FrontendJob::level() const {
  // OpenCL is optimised unless that is turned off.
  bool IsOpenCL = StringRef(valueOf("-x")).starts_with("cl");
  StringRef Level = IsOpenCL && !has("-cl-opt-disable") ? "2" : "0";
  for (StringRef Word : Arguments)
    if (Word.consume_front("-O"))
      Level = llvm::is_contained({"0", "1", "2", "s", "z"}, Word) ? Word
              : Word == "g" || Word.empty()                       ? "1"
                                                                  : "3";
  return Level.str();
}

std::string FrontendJob::pipeline() const {
  return cat(valueOf("-flto=") == "thin" ? "thinlto-pre-link"
             : isPreLink()               ? "lto-pre-link"
                                         : "default",
             "<O", level(), ">");
}

FlagList FrontendJob::llvmFlags() const {
  FlagList Flags;
  for (const std::string &Word : valuesOf("-mllvm"))
    // An option's value may have an -mllvm of its own.
    if (Word[0] != '-' && !Flags.empty())
      Flags.back() += "=" + Word;
    else
      Flags.push_back(cat("-", StringRef(Word).ltrim('-')));
  if (llvm::is_contained({"0", "1", "3"}, level()))
    Flags.push_back("-O" + level());
  for (StringRef Name : {"function-sections", "split-machine-functions"})
    if (has(cat("-f", Name)))
      Flags.set(cat("-", Name));
  if (valueOf("-mrelocation-model") == "pic")
    Flags.set("-relocation-model=pic");
  // For other targets, the functions' attributes are all that counts.
  if (isForAMDGPU() && has("-target-cpu"))
    Flags.set("-mcpu=" + valueOf("-target-cpu"));
  if (isForAMDGPU() && has("-target-feature"))
    Flags.set("-mattr=" + llvm::join(valuesOf("-target-feature"), ","));
  return Flags;
}

FlagList FrontendJob::pluginFlags() const {
  FlagList Flags;
  for (StringRef Plugin : valuesOf("-fpass-plugin="))
    Flags.push_back("-load-pass-plugin=" + absolutePath(Plugin, Folder));
  return Flags;
}

/// The first error in \p Result, or else how it ended.
static Error failureOf(StringRef Program, const ChildResult &Result) {
  for (StringRef Line : llvm::split(Result.Log, '\n'))
    if (Line.contains("error: "))
      return failure(Line);
  return failure(cat("'", Program, "' ",
                     Result.TimedOut
                         ? "does not end"
                         : cat("ends with status ", Result.Status)));
}

/// \p Arguments without the action, and without what names an output.
static std::vector<std::string>
withoutOutputs(ArrayRef<std::string> Arguments) {
  static constexpr StringRef WithValue[] = {"-o",
                                            "-dependency-file",
                                            "-dependency-dot",
                                            "-MT",
                                            "-MQ",
                                            "-serialize-diagnostic-file",
                                            "-diagnostic-log-file",
                                            "-header-include-file",
                                            "-opt-record-file",
                                            "-split-dwarf-output",
                                            "-stack-usage-file",
                                            "-coverage-notes-file",
                                            "-fcuda-include-gpubinary"};
  static constexpr StringRef Prefixes[] = {
      "-ftime-trace", "-fthin-link-bitcode=", "-stats-file=",
      "-fmodule-output=", "-coverage-notes-file=", "-ffat-lto-objects",
      "-fembed-bitcode=", "-fembed-offload-object=",
      // Findings are easier to read with names, and a warning is no matter
      // here.
      "-discard-value-names", "-Werror"};
  std::vector<std::string> Kept;
  for (size_t At = 0; At < Arguments.size(); ++At)
    if (StringRef Word = Arguments[At]; llvm::is_contained(WithValue, Word))
      ++At;
    else if (!generatesCode(Word) &&
             llvm::none_of(Prefixes, [&](StringRef Each) {
               return Word.starts_with(Each);
             }))
      Kept.push_back(Word.str());
  return Kept;
}

Expected<std::string> FrontendJob::emitIR(bool IsOptimised) const {
  std::string NoRoom;
  ScratchFolder Scratch(NoRoom);
  if (!NoRoom.empty())
    return failure(NoRoom);
  std::string Output = absolutePath(Scratch / "output.ll");
  std::vector<std::string> Words = withoutOutputs(Arguments);
  Words.insert(Words.end(), {"-w", "-emit-llvm", "-o", Output});
  if (!IsOptimised)
    Words.emplace_back("-disable-llvm-passes");
  // The verdict gives source lines, and line tables change no code.
  else if (valueOf("-debug-info-kind=").empty())
    Words.emplace_back("-debug-info-kind=line-tables-only");
  ChildResult Result = runProgram(Program, Words, Folder, FrontendSeconds);
  if (Result.Status)
    return failureOf(Program, Result);
  return readFile(Output);
}

/// The arguments with which the driver only prints the jobs of \p Given, and
/// touches no file outside \p Scratch.
static Expected<std::vector<std::string>>
dryRunOf(ArrayRef<std::string> Given, StringRef Folder,
         const ScratchFolder &Scratch) {
  llvm::SmallVector<const char *> Expanded;
  for (const std::string &Word : Given)
    Expanded.push_back(Word.c_str());
  llvm::BumpPtrAllocator Arena;
  if (Error Problem =
          llvm::cl::ExpansionContext(Arena, llvm::cl::TokenizeGNUCommandLine)
              .setCurrentDir(Folder)
              .expandResponseFiles(Expanded))
    return Problem;

  std::vector<std::string> Words = {"-###", "-fno-color-diagnostics"};
  // That would split one job into several, with files between them.
  llvm::copy_if(Expanded, std::back_inserter(Words), [](StringRef Word) {
    return !Word.ltrim('-').starts_with("save-temps") &&
           Word != "-fcolor-diagnostics" &&
           !Word.starts_with("-fdiagnostics-color");
  });
  // Even under -###, the driver deletes the file of the last -MJ. An earlier
  // one may stand in a configuration file, so ours overrides it.
  Words.insert(llvm::find(Words, "--"),
               "-MJ" + absolutePath(Scratch / "command.json"));
  return Words;
}

Expected<std::vector<FrontendJob>>
frontendJobsOf(const CompileCommand &Command) {
  ArrayRef<std::string> Given = Command.Words;
  while (Given.size() > 1 &&
         llvm::is_contained({"ccache", "sccache", "distcc", "icecc"},
                            llvm::sys::path::filename(Given[0])))
    Given = Given.drop_front();
  llvm::ErrorOr<std::string> Compiler = llvm::sys::findProgramByName(Given[0]);
  if (!Compiler ||
      !llvm::sys::fs::can_execute(absolutePath(*Compiler, Command.Folder)))
    return failure("there is no compiler '" + Given[0] + "'");
  if (!llvm::sys::fs::is_directory(Command.Folder))
    return failure("there is no folder '" + Command.Folder + "' to compile in");

  std::string NoRoom;
  ScratchFolder Scratch(NoRoom);
  if (!NoRoom.empty())
    return failure(NoRoom);
  Expected<std::vector<std::string>> Words =
      dryRunOf(Given.drop_front(), Command.Folder, Scratch);
  if (!Words)
    return Words.takeError();
  ChildResult Result =
      runProgram(*Compiler, *Words, Command.Folder, DriverSeconds);
  if (!StringRef(Result.Log).contains("InstalledDir:"))
    return failure("'" + Given[0] +
                   "' is not clang, and miscount checks only LLVM");
  if (Result.Status || StringRef(Result.Log).contains(": error: "))
    return failureOf(*Compiler, Result);

  std::vector<FrontendJob> Jobs;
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

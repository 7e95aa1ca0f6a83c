#include "cli/build/LinkStep.h"
#include "support/Files.h"
#include "llvm/Object/IRObjectFile.h"
#include "llvm/Object/IRSymtab.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/StringSaver.h"

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace miscount {

static constexpr unsigned LinkSeconds = 1800;

static std::vector<std::string> wordsOf(StringRef Line) {
  llvm::BumpPtrAllocator Arena;
  llvm::StringSaver Saver(Arena);
  llvm::SmallVector<const char *> Words;
  llvm::cl::TokenizeGNUCommandLine(Line, Saver, Words);
  return {Words.begin(), Words.end()};
}

/// The first command of the build that has clang link; absent if none is found.
static std::optional<CompileCommand> findLinkCommand(StringRef Place) {
  std::string Folder =
      absolutePath(fs::is_directory(Place) ? Place : path::parent_path(Place));
  std::vector<std::pair<std::string, std::string>> Scripts;
  if (auto Ninja = llvm::sys::findProgramByName("ninja");
      Ninja && fs::exists(Folder + "/build.ninja"))
    Scripts.emplace_back(
        Folder, runProgram(*Ninja, {"-t", "commands"}, Folder, 60).Log);
  std::error_code Problem;
  for (fs::recursive_directory_iterator At(Folder, Problem, false), End;
       fs::exists(Folder + "/CMakeCache.txt") && !Problem && At != End;
       At.increment(Problem))
    if (StringRef Path = At->path(); path::filename(Path) == "link.txt")
      Scripts.emplace_back(
          Path.rsplit("/CMakeFiles/").first,
          llvm::expectedToOptional(readFile(Path)).value_or(""));
  for (const auto &[RunsIn, Script] : Scripts)
    for (StringRef Line : llvm::split(Script, '\n'))
      for (StringRef Step : llvm::split(Line, " && "))
        if (std::vector<std::string> Words = wordsOf(Step);
            llvm::is_contained(Words, "-o") &&
            !llvm::is_contained(Words, "-c") &&
            path::filename(Words[0]).starts_with("clang"))
          return CompileCommand{"", RunsIn, Words};
  return std::nullopt;
}

/// Those of \p Command that bear on what the linker's LLVM does.
static std::vector<std::string> linkOptionsOf(ArrayRef<std::string> Words) {
  std::vector<std::string> Kept;
  for (size_t At = 0; At < Words.size(); ++At)
    if (StringRef Word = Words[At]; Word == "-Xlinker" || Word == "-mllvm")
      llvm::append_range(Kept, Words.drop_front(At++).take_front(2));
    else if (Word.starts_with("-O") || Word.starts_with("-Wl,") ||
             Word.starts_with("-march=") ||
             (Word.starts_with("-f") && !Word.starts_with("-fuse-ld")))
      Kept.push_back(Word.str());
  return Kept;
}

Expected<LinkStep> LinkStep::of(const CompileCommand &Compile,
                                const FrontendJob &Frontend,
                                StringRef BuildFolder,
                                ArrayRef<std::string> Added,
                                StringRef Bitcode) {
  std::optional<CompileCommand> Found =
      BuildFolder.empty() ? std::nullopt : findLinkCommand(BuildFolder);
  LinkStep Self;
  Self.IsGuessed = !Found;
  const CompileCommand &Command = Found ? *Found : Compile;
  std::vector<std::string> Words = linkOptionsOf(Command.Words);
  llvm::append_range(Words, Added);
  Words.insert(Words.end(),
               {"-###", "-Qunused-arguments", "-fuse-ld=lld", Bitcode.str()});
  ChildResult Driver = runProgram(Frontend.Program, Words, Command.Folder, 60);
  if (Driver.Status)
    return failureOf(Frontend.Program, Driver);

  StringRef Level = "2";
  Words = wordsOf(StringRef(Driver.Log).trim().rsplit('\n').second);
  for (size_t At = 0; At < Words.size(); ++At) {
    StringRef Word = StringRef(Words[At]).ltrim('-');
    auto Takes = [&](StringRef Start) { return Word.consume_front(Start); };
    if (Takes("plugin-opt=O") || Takes("lto-O"))
      Level = Word;
    else if (Takes("plugin-opt=sample-profile=") ||
             Takes("lto-sample-profile=") ||
             Takes("plugin-opt=cs-profile-path=") ||
             Takes("lto-cs-profile-file="))
      Self.Profile = absolutePath(Word, Command.Folder);
    else if (Takes("load-pass-plugin="))
      Self.Flags.push_back("-load-pass-plugin=" +
                           absolutePath(Word, Command.Folder));
    else if (Takes("plugin-opt=-") || Takes("mllvm=-"))
      Self.Flags.push_back(cat("-", Word.ltrim('-')));
    else if (Word == "mllvm" && At + 1 < Words.size())
      Self.Flags.push_back(cat("-", StringRef(Words[++At]).ltrim('-')));
  }
  removeOutputOptions(Self.Flags);
  Self.Pipeline = cat(Frontend.valueOf("-flto=") == "thin" ? "thinlto" : "lto",
                      "<O", Level, ">");
  return Self;
}

static bool definesMain(StringRef Path) {
  // A file that cannot be read fails the link.
  std::string Bytes = llvm::expectedToOptional(readFile(Path)).value_or("");
  auto Table =
      llvm::expectedToOptional(llvm::object::readIRSymtab({Bytes, Path}));
  return Table &&
         llvm::any_of(Table->TheReader.symbols(), [](const auto &Symbol) {
           return Symbol.getName() == "main" && !Symbol.isUndefined();
         });
}

Expected<std::vector<std::string>>
modulesAfterLink(ArrayRef<std::string> Bitcode, StringRef ToolFolder) {
  std::string Linker = cat(ToolFolder, "/ld.lld");
  if (!fs::can_execute(Linker))
    return failure("there is no " + Linker);
  std::string Folder = path::parent_path(Bitcode[0]).str();
  // With no main, or with several, any function may be called from outside.
  std::vector<std::string> Words = {
      llvm::count_if(Bitcode, definesMain) == 1 ? "--entry=main" : "-shared",
      "--allow-multiple-definition",
      "--unresolved-symbols=ignore-all",
      "--save-temps=import",
      "--save-temps=internalize",
      "--lto-newpm-passes=verify",
      "--lto-emit-llvm",
      "--threads=1",
      "-o",
      "program"};
  llvm::append_range(Words, Bitcode);
  if (ChildResult Link = runProgram(Linker, Words, Folder, LinkSeconds);
      Link.Status)
    return failureOf(Linker, Link);

  std::vector<std::string> Modules;
  std::string Merged = Folder + "/program.0.2.internalize.bc";
  for (const std::string &Path : Bitcode) {
    std::string Own = Path + ".3.import.bc";
    Modules.push_back(fs::exists(Own)      ? Own
                      : fs::exists(Merged) ? std::exchange(Merged, "")
                                           : "");
  }
  return Modules;
}

} // namespace miscount

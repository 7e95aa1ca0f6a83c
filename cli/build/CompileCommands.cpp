#include "cli/build/CompileCommands.h"
#include "support/Files.h"
#include "support/Json.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <set>

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace miscount {

static constexpr StringRef DatabaseName = "/compile_commands.json";

std::string absolutePath(StringRef Path, StringRef Folder) {
  llvm::SmallString<128> Result(Path);
  if (!Folder.empty() && path::is_relative(Path))
    Result = cat(Folder, "/", Path);
  fs::make_absolute(Result);
  path::remove_dots(Result);
  return Result.str().str();
}

/// Two paths of one file compare equal in this form.
static std::string resolved(StringRef Path) {
  llvm::SmallString<128> Real;
  return fs::real_path(Path, Real) ? absolutePath(Path) : Real.str().str();
}

/// Splits \p Line as a POSIX shell does, but expands nothing. LLVM's tokenizer
/// would drop the backslashes that a shell keeps within quotes.
static std::vector<std::string> shellWords(StringRef Line) {
  std::vector<std::string> Words;
  bool IsInWord = false;
  char Quote = 0;
  for (size_t At = 0; At < Line.size(); ++At) {
    char C = Line[At];
    if (!Quote && llvm::isSpace(C)) {
      IsInWord = false;
      continue;
    }
    if (!std::exchange(IsInWord, true))
      Words.emplace_back();
    if (Quote ? C == Quote : C == '\'' || C == '"')
      Quote = Quote ? '\0' : C;
    else if (C == '\\' && At + 1 < Line.size() && Quote != '\'' &&
             (!Quote || StringRef("$`\"\\").contains(Line[At + 1])))
      Words.back() += Line[++At];
    else
      Words.back() += C;
  }
  return Words;
}

static bool fromJSON(const json::Value &Value, CompileCommand &Command,
                     json::Path Path) {
  json::ObjectMapper Map(Value, Path);
  if (!Map || !Map.map("directory", Command.Folder) ||
      !Map.map("file", Command.File) ||
      !Map.mapOptional("arguments", Command.Words))
    return false;
  if (!Command.Words.empty())
    return true;
  std::string Line;
  if (!Map.map("command", Line))
    return false;
  Command.Words = shellWords(Line);
  if (Command.Words.empty())
    Path.report("the command is empty");
  return !Command.Words.empty();
}

/// clang's -MJ writes the letters of Latin-1 as YAML does.
static std::string withJsonEscapes(StringRef Text) {
  std::string Json;
  for (size_t At; (At = Text.find('\\')) != StringRef::npos;
       Text = Text.substr(At + 2)) {
    StringRef Escape = Text.substr(At, 2);
    (Json += Text.take_front(At)) += Escape == "\\x" ? "\\u00" : Escape;
  }
  return Json += Text;
}

static Expected<std::vector<CompileCommand>> readDatabase(StringRef Place) {
  std::string Path = cat(Place, fs::is_directory(Place) ? DatabaseName : "");
  if (!fs::exists(Path))
    return failure(
        "there is no '" + Path +
        "'; CMake writes one under -DCMAKE_EXPORT_COMPILE_COMMANDS=ON");
  Expected<std::string> Text = readFile(Path);
  if (!Text)
    return Text.takeError();
  auto Commands = json::parse<std::vector<CompileCommand>>(
      withJsonEscapes(cleanText(*Text)));
  if (!Commands)
    return failure("'" + Path + "' is no compilation database: " +
                   toString(Commands.takeError()));
  if (Commands->empty())
    return failure("'" + Path + "' has no command");
  for (CompileCommand &Command : *Commands) {
    Command.Folder = absolutePath(Command.Folder, path::parent_path(Path));
    Command.File = absolutePath(Command.File, Command.Folder);
  }
  return Commands;
}

Expected<std::vector<CompileCommand>>
readCompileCommands(StringRef Place, ArrayRef<std::string> Files) {
  Expected<std::vector<CompileCommand>> Commands = readDatabase(Place);
  if (!Commands || Files.empty())
    return Commands;
  std::set<std::string, std::less<>> Wanted, Met;
  for (StringRef File : Files)
    Wanted.insert(resolved(File));
  llvm::erase_if(*Commands, [&](const CompileCommand &Command) {
    bool IsWanted = false;
    std::string Real = resolved(Command.File);
    for (StringRef Part = Real; !Part.empty(); Part = path::parent_path(Part))
      if (Wanted.count(Part)) {
        IsWanted = true;
        Met.emplace(Part);
      }
    return !IsWanted;
  });
  for (StringRef File : Files)
    if (!Met.count(resolved(File)))
      return failure("the build in '" + Place + "' has no command for '" +
                     File + "'");
  return Commands;
}

std::string findCompileCommands(StringRef Source) {
  std::string Real = resolved(Source);
  for (StringRef Folder = path::parent_path(Real); !Folder.empty();
       Folder = path::parent_path(Folder))
    for (const std::string &Place : {Folder.str(), cat(Folder, "/build")})
      if (fs::exists(Place + DatabaseName))
        return Place;
  return "";
}

CompileCommand commandFor(StringRef Source, ArrayRef<std::string> Flags,
                          StringRef Clang) {
  CompileCommand Command{absolutePath(Source), absolutePath("."), Flags};
  if (Flags.empty() || StringRef("-@").contains(Flags[0][0]))
    Command.Words.insert(Command.Words.begin(), Clang.str());
  // Unique names are hashes of the path, so that stays as the user spells it.
  Command.Words.push_back("-c");
  if (!llvm::is_contained(Flags, Source))
    Command.Words.push_back(Source.str());
  return Command;
}

} // namespace miscount

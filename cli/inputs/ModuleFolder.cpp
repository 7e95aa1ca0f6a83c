#include "cli/inputs/ModuleFolder.h"
#include "cli/inputs/UserFile.h"
#include "support/Files.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace miscount {

bool isModuleFolder(StringRef Path) {
  return fs::is_directory(Path) && !fs::exists(Path + "/case.json") &&
         !fs::exists(Path + "/finding.json");
}

static bool isModule(StringRef Path) {
  std::string Ending = path::extension(Path).lower();
  if (Ending != ".o")
    return llvm::is_contained({".ll", ".bc", ".mir"}, Ending);
  // One that cannot be read is listed, and then gets its error.
  std::optional<std::string> Bytes = llvm::expectedToOptional(readFile(Path));
  return !Bytes || !bitcodeIn(*Bytes).empty();
}

static void addModules(StringRef Folder, std::vector<std::string> &Found) {
  for (const std::string &Path : listFolder(Folder))
    if (!fs::is_directory(Path) ? isModule(Path) : !isModuleFolder(Path))
      Found.push_back(Path);
    // A link may lead back up.
    else if (fs::is_directory(Path) && !fs::is_symlink_file(Path))
      addModules(Path, Found);
}

Expected<std::vector<std::string>> modulesIn(StringRef Folder) {
  std::vector<std::string> Found;
  addModules(Folder.size() > 1 ? Folder.rtrim('/') : Folder, Found);
  if (!Found.empty())
    return Found;
  return failure("'" + Folder +
                 "' holds no case.json, and no IR, bitcode or MIR" +
                 (fs::exists(Folder + "/compile_commands.json")
                      ? "; to check its compile commands, name it with -p"
                      : ""));
}

static void addTests(StringRef Folder, std::vector<std::string> &Found) {
  for (const std::string &Path : listFolder(Folder))
    if (fs::is_regular_file(Path) &&
        llvm::is_contained({".ll", ".mir", ".test"}, path::extension(Path)))
      Found.push_back(Path);
    // Like lit, this takes no test from the folders of their inputs.
    else if (fs::is_directory(Path) && !fs::is_symlink_file(Path) &&
             path::filename(Path) != "Inputs")
      addTests(Path, Found);
}

Expected<std::vector<std::string>> testsIn(ArrayRef<std::string> Paths) {
  std::vector<std::string> Found;
  for (StringRef Path : Paths) {
    size_t Earlier = Found.size();
    if (!fs::exists(Path))
      return failure("there is no file or folder '" + Path + "'");
    if (fs::is_directory(Path))
      addTests(Path.size() > 1 ? Path.rtrim('/') : Path, Found);
    else
      Found.push_back(Path.str());
    if (Found.size() == Earlier)
      return failure("'" + Path + "' holds no .ll, .mir or .test file");
  }
  llvm::StringSet<> Met;
  llvm::erase_if(Found,
                 [&](StringRef Path) { return !Met.insert(Path).second; });
  return Found;
}

std::string profileBeside(StringRef Module) {
  for (StringRef Ending : {"prof", "afdo", "profdata"}) {
    llvm::SmallString<128> Path(Module);
    path::replace_extension(Path, Ending);
    if (fs::is_regular_file(Path))
      return Path.str().str();
  }
  return "";
}

} // namespace miscount

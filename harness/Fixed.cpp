#include "harness/Fixed.h"
#include "BuildConfig.h"
#include "harness/tools/OtherBuild.h"
#include "support/Files.h"
#include "llvm/Support/FileSystem.h"

namespace fs = llvm::sys::fs;

namespace miscount {

/// The file that lists the fixes in the programs beside it.
static constexpr StringRef ListName = "miscount-fixes";

bool isThisBuild(const Harness &LLVM) {
  return LLVM.IsLinked && LLVM.ToolFolder == MISCOUNT_LLVM_TOOLS;
}

std::vector<std::string> fixesIn(const Harness &LLVM) {
  // Any other LLVM has no such file.
  std::string List =
      llvm::expectedToOptional(
          readFile(isThisBuild(LLVM) ? besideProgram(ListName)
                                     : cat(LLVM.ToolFolder, "/", ListName)))
          .value_or("");
  llvm::SmallVector<StringRef> Names;
  llvm::SplitString(List, Names);
  return {Names.begin(), Names.end()};
}

bool isFixedProgram() { return fs::exists(besideProgram(ListName)); }

bool meansFixed(StringRef Name) {
  // A user's own LLVM in a folder of that name comes first.
  auto IsUsers = [](StringRef Folder) {
    return fs::can_execute(Folder + "/opt") &&
           !fs::exists(Folder + "/" + ListName);
  };
  return Name == "fixed" && !IsUsers("fixed") && !IsUsers("fixed/bin");
}

Expected<std::string> findFixedProgram() {
  llvm::SmallString<128> Path;
  fs::file_status Fixed, Own;
  // The two are installed together.
  if (std::string Installed = besideProgram("fixed/miscount");
      fs::can_execute(Installed))
    return Installed;
  // The list is written last, so a build that was cut short has none.
  if (fs::status(besideProgram(cat("../fixed/bin/", ListName)), Fixed) ||
      fs::real_path(besideProgram("../fixed/bin/miscount"), Path))
    return failure("the fixed LLVM is not built; ci/build-fixed builds it");
  if (!fs::status(besideProgram("miscount"), Own) &&
      Fixed.getLastModificationTime() < Own.getLastModificationTime())
    return failure("the fixed LLVM is older than this miscount; ci/build-fixed "
                   "builds it again");
  return Path.str().str();
}

Expected<std::unique_ptr<Harness>> openFixed() {
  if (isFixedProgram())
    return makeIsolatedHarness();
  Expected<std::string> Program = findFixedProgram();
  if (!Program)
    return Program.takeError();
  return openBuild(*Program);
}

} // namespace miscount

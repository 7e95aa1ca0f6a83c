#include "harness/Cache.h"
#include "support/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/xxhash.h"

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace miscount {

std::string cacheFolder() {
  llvm::SmallString<128> Users;
  return llvm::sys::Process::GetEnv("MISCOUNT_CACHE")
      .value_or(path::cache_directory(Users) ? cat(Users, "/miscount") : "");
}

std::string digest(StringRef Text) {
  return llvm::utohexstr(llvm::xxh3_64bits(Text), /*LowerCase=*/true, 16);
}

std::string describeFiles(const Twine &Folder, ArrayRef<StringRef> Prefixes) {
  std::string Text;
  for (const std::string &Path : listFolder(Folder))
    if (fs::file_status Status;
        llvm::any_of(Prefixes,
                     [&](StringRef Prefix) {
                       return path::filename(Path).starts_with(Prefix);
                     }) &&
        !fs::status(Path, Status) && fs::is_regular_file(Status))
      Text += cat(Path, " ", Status.getSize(), " ",
                  Status.getLastModificationTime().time_since_epoch().count(),
                  "\n");
  return Text;
}

} // namespace miscount

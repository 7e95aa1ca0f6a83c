#include "cli/campaign/FolderLock.h"
#include "support/Files.h"
#include "llvm/Support/FileSystem.h"
#include <fcntl.h>
#include <unistd.h>

namespace fs = llvm::sys::fs;

namespace miscount {

/// Room for a few findings and the record. The lock file holds it.
static constexpr off_t ReserveBytes = 1 << 20;

Expected<std::unique_ptr<FolderLock>> FolderLock::take(StringRef Folder) {
  int Descriptor = -1;
  auto Unwritable = [&](std::error_code Problem) {
    return failure("cannot write in '" + Folder + "': " + Problem.message());
  };
  if (auto Problem = fs::openFileForReadWrite(Folder + "/lock", Descriptor,
                                              fs::CD_OpenAlways, fs::OF_None))
    return Unwritable(Problem);
  // The kernel drops this lock with the process, however that ends.
  if (fs::tryLockFile(Descriptor)) {
    close(Descriptor);
    return failure("another campaign is running in '" + Folder +
                   "'; stop it, or name another --out");
  }
  std::unique_ptr<FolderLock> Lock(new FolderLock(Folder, Descriptor));
  Lock->clearLeftovers();
  if (int Problem = posix_fallocate(Descriptor, 0, ReserveBytes))
    return Unwritable({Problem, std::generic_category()});
  return Lock;
}

FolderLock::~FolderLock() {
  clearLeftovers();
  freeReserve();
  close(Descriptor);
}

void FolderLock::freeReserve() { fs::resize_file(Descriptor, 0); }

void FolderLock::clearLeftovers() {
  fs::remove_directories(Folder + "/workers");
  for (StringRef Part : {"", "/pending", "/findings"}) {
    std::error_code Problem;
    for (fs::directory_iterator Entry(Folder + Part, Problem), End;
         Entry != End && !Problem; Entry.increment(Problem))
      if (StringRef(Entry->path()).ends_with(".partial") &&
          fs::remove(Entry->path()))
        fs::remove_directories(Entry->path());
  }
  // Only if it is empty.
  fs::remove(Folder + "/pending");
}

} // namespace miscount

#include "cli/campaign/FolderLock.h"
#include "support/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include <fcntl.h>
#include <unistd.h>

namespace fs = llvm::sys::fs;

namespace miscount {

/// Room for a few findings and the record. The lock file holds it.
static constexpr off_t ReserveBytes = 1 << 20;

FolderLock::FolderLock(StringRef Folder, int Descriptor)
    : Folder(Folder), Workers(partialPath(cat(Folder, "/workers/run"))),
      Descriptor(Descriptor) {}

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
  // Closing another descriptor of the file would drop the lock.
  auto Contents =
      llvm::MemoryBuffer::getOpenFile(Descriptor, "", /*FileSize=*/-1);
  Lock->HasReserve = Contents && (*Contents)->getBuffer().ltrim('\0').empty();
  if (!Lock->HasReserve)
    return Lock;
  if (int Problem = posix_fallocate(Descriptor, 0, ReserveBytes))
    return Unwritable({Problem, std::generic_category()});
  return Lock;
}

FolderLock::~FolderLock() {
  clearLeftovers();
  freeReserve();
  close(Descriptor);
}

void FolderLock::freeReserve() {
  if (HasReserve)
    fs::resize_file(Descriptor, 0);
}

void FolderLock::clearLeftovers() {
  for (StringRef Part : {"", "/pending", "/findings", "/workers"}) {
    std::error_code Problem;
    for (fs::directory_iterator Entry(Folder + Part, Problem), End;
         Entry != End && !Problem; Entry.increment(Problem))
      if (isPartialPath(Entry->path()) && fs::remove(Entry->path()))
        fs::remove_directories(Entry->path());
  }
  // Only if they are empty.
  for (const char *Part : {"/workers", "/pending"})
    rmdir((Folder + Part).c_str());
}

} // namespace miscount

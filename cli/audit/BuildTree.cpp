#include "cli/audit/BuildTree.h"
#include "cli/build/CompileCommands.h"
#include "harness/audit/BranchSites.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include <fcntl.h>
#include <sys/stat.h>

namespace fs = llvm::sys::fs;
using llvm::sys::TimePoint;

namespace miscount {

/// Some build systems take a time of zero for a missing file.
static constexpr TimePoint<> LongAgo{std::chrono::hours(48)};

/// A file whose time cannot be set is not built again, which shows later.
static void setTime(const std::string &Path, TimePoint<> Time) {
  auto Nanoseconds = Time.time_since_epoch().count();
  timespec Times[] = {{0, UTIME_OMIT},
                      {Nanoseconds / 1000000000, Nanoseconds % 1000000000}};
  utimensat(AT_FDCWD, Path.c_str(), Times, AT_SYMLINK_NOFOLLOW);
}

static bool isCompiled(StringRef Path) {
  using Magic = llvm::file_magic;
  Magic Kind;
  return !llvm::identify_magic(Path, Kind) &&
         llvm::is_contained({Magic::bitcode, Magic::archive,
                             Magic::elf_relocatable, Magic::elf_executable,
                             Magic::elf_shared_object},
                            Kind);
}

bool isMarked(StringRef Path) {
  if (!isCompiled(Path))
    return false;
  auto File = llvm::MemoryBuffer::getFile(Path, false, false);
  // The plugin and miscount itself hold the words too.
  return File && (*File)->getBuffer().contains(audit::Marker) &&
         !(*File)->getBuffer().contains(audit::WeightsVariable);
}

BuildTree::BuildTree()
    : Folders{absolutePath(".")},
      // Some file systems keep only whole seconds.
      Start(std::chrono::system_clock::now() - std::chrono::seconds(2)) {}

BuildTree::~BuildTree() {
  for (const auto &[Path, Time] : Aged)
    if (fs::file_status Now; !fs::status(Path, Now) &&
                             Now.getLastModificationTime() == LongAgo &&
                             !isMarked(Path))
      setTime(Path, Time);
}

void BuildTree::addFolder(StringRef Folder) {
  if (llvm::none_of(Folders, [&](StringRef Outer) {
        return StringRef(cat(Folder, "/"))
            .starts_with(cat(Outer.rtrim('/'), "/"));
      }))
    Folders.insert(Folder.str());
}

template <typename Visitor> void BuildTree::forEachFile(Visitor Visit) const {
  std::error_code Problem;
  for (const std::string &Folder : Folders)
    for (fs::recursive_directory_iterator At(Folder, Problem, false), End;
         At != End; At.increment(Problem))
      if (At->type() == fs::file_type::regular_file)
        if (auto Status = At->status())
          Visit(At->path(), *Status);
}

void BuildTree::ageObjects(bool AndPrograms) {
  forEachFile([&](const std::string &Path,
                  const fs::basic_file_status &Status) {
    bool IsObject = llvm::is_contained({".o", ".obj", ".os", ".lo"},
                                       llvm::sys::path::extension(Path));
    if (!IsObject && !(AndPrograms && Status.permissions() & fs::owner_exe &&
                       isCompiled(Path)))
      return;
    Aged.try_emplace(Path, Status.getLastModificationTime());
    setTime(Path, LongAgo);
  });
}

std::vector<std::string> BuildTree::ageMarkedFiles() {
  std::vector<std::string> Marked;
  forEachFile(
      [&](const std::string &Path, const fs::basic_file_status &Status) {
        TimePoint<> Time = Status.getLastModificationTime();
        if ((Time < Start && Time != LongAgo) || !isMarked(Path))
          return;
        setTime(Path, LongAgo);
        Marked.push_back(Path);
      });
  llvm::sort(Marked);
  Marked.erase(llvm::unique(Marked), Marked.end());
  return Marked;
}

} // namespace miscount

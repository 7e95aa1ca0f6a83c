#include "support/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/raw_ostream.h"
#include <array>
#include <map>
#include <unistd.h>

using namespace llvm;

namespace miscount {

Expected<std::string> readFile(const Twine &Path) {
  auto CannotRead = [&](Error Cause) {
    return failure("cannot read '" + Path + "': " + toString(std::move(Cause)));
  };
  auto TooLarge = [&] {
    return failure("'" + Path + "' is larger than the limit of 1 GiB");
  };
  uint64_t Size = 0;
  if (!sys::fs::file_size(Path, Size) && Size > MaxFileBytes)
    return TooLarge();
  Expected<sys::fs::file_t> File = sys::fs::openNativeFileForRead(Path);
  if (!File)
    return CannotRead(File.takeError());
  auto CloseFile = [](sys::fs::file_t *Open) { sys::fs::closeFile(*Open); };
  std::unique_ptr<sys::fs::file_t, decltype(CloseFile)> Closer(&*File,
                                                               CloseFile);

  // A pipe or a device states no size, so the bytes are counted as they come.
  std::string Bytes;
  Bytes.reserve(Size);
  for (std::array<char, 1 << 16> Chunk;;) {
    Expected<size_t> Read = sys::fs::readNativeFile(*File, Chunk);
    if (!Read)
      return CannotRead(Read.takeError());
    if (*Read == 0)
      return Bytes;
    if (Bytes.size() + *Read > MaxFileBytes)
      return TooLarge();
    Bytes.append(Chunk.data(), *Read);
  }
}

bool leadsOutside(const Twine &Folder, StringRef Name) {
  SmallString<128> Home, Real;
  if (sys::fs::real_path(Folder, Home) ||
      sys::fs::real_path(Folder + "/" + Name, Real))
    return is_contained(split(Name, '/'), "..");
  return !Real.starts_with(cat(Home, "/")) || !sys::fs::is_regular_file(Real);
}

std::string partialPath(StringRef Path) {
  // Only the ending is a pattern: a folder may have '%' in its name.
  SmallString<32> Ending;
  sys::fs::createUniquePath("%%%%%%%%.partial", Ending, /*MakeAbsolute=*/false);
  return cat(Path, ".", Ending);
}

bool isPartialPath(StringRef Path) {
  return Regex("\\.[0-9a-f]{8}\\.partial$").match(Path);
}

Error writeFile(const Twine &Path, StringRef Contents) {
  std::string Name = Path.str();
  StringRef Folder = sys::path::parent_path(Name);
  std::error_code Problem;
  if (!Folder.empty())
    Problem = sys::fs::create_directories(Folder);
  int Descriptor = -1;
  std::string Partial = partialPath(Name);
  if (!Problem)
    Problem = sys::fs::openFileForWrite(Partial, Descriptor);
  if (!Problem) {
    raw_fd_ostream Stream(Descriptor, /*shouldClose=*/true);
    Stream << Contents;
    Stream.close();
    Problem =
        Stream.has_error() ? Stream.error() : sys::fs::rename(Partial, Name);
    Stream.clear_error();
  }
  if (!Problem)
    return Error::success();
  sys::fs::remove(Partial);
  return failure("cannot write '" + Name + "': " + Problem.message());
}

std::vector<std::string> listFolder(const Twine &Folder) {
  std::vector<std::string> Paths;
  std::error_code Problem;
  for (sys::fs::directory_iterator Entry(Folder, Problem), End;
       Entry != End && !Problem; Entry.increment(Problem))
    if (!StringRef(Entry->path()).ends_with(".partial"))
      Paths.push_back(Entry->path());
  sort(Paths);
  return Paths;
}

std::string besideProgram(StringRef Name) {
  std::string Self = sys::fs::getMainExecutable(nullptr, nullptr);
  return cat(sys::path::parent_path(Self), "/", Name);
}

std::string cleanText(StringRef Text) {
  Text.consume_front("\xEF\xBB\xBF");
  char LineEnd = Text.contains('\n') ? '\n' : '\r';
  std::string Clean;
  Clean.reserve(Text.size() + 1);
  while (!Text.empty()) {
    auto [Line, Rest] = Text.split(LineEnd);
    Clean += Line.rtrim(" \t\r");
    Clean += '\n';
    Text = Rest;
  }
  return Clean;
}

/// Each with the process that made it, as a forked child inherits the map.
static std::map<std::string, pid_t> &liveFolders() {
  static std::map<std::string, pid_t> Folders;
  return Folders;
}

std::string ScratchFolder::create() {
  SmallString<128> Created;
  if (auto Problem = sys::fs::createUniqueDirectory("miscount", Created)) {
    sys::path::system_temp_directory(/*ErasedOnReboot=*/true, Created);
    return cat("cannot write in the temporary folder '", Created,
               "': ", Problem.message());
  }
  sys::fs::make_absolute(Created);
  Path = Created.str();
  liveFolders()[Path] = getpid();
  return "";
}

ScratchFolder::ScratchFolder(std::string &Problem) { Problem = create(); }

ScratchFolder::ScratchFolder() {
  std::string Problem = create();
  if (Problem.empty())
    return;
  errs() << "miscount: error: " << Problem << "\n";
  removeAll();
  _exit(2);
}

static void removeScratch(const std::string &Path) {
  // A tool that is being killed may still create a file.
  for (unsigned Tries = 0; Tries < 5 && sys::fs::exists(Path); ++Tries)
    sys::fs::remove_directories(Path);
}

ScratchFolder::~ScratchFolder() {
  removeScratch(Path);
  liveFolders().erase(Path);
}

void ScratchFolder::removeAll() {
  for (const auto &[Path, Owner] : liveFolders())
    if (Owner == getpid())
      removeScratch(Path);
}

} // namespace miscount

#include "support/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace miscount {

Expected<std::string> readFile(const Twine &Path) {
  uint64_t Size = 0;
  if (!sys::fs::file_size(Path, Size) && Size > MaxFileBytes)
    return failure("'" + Path + "' is larger than the limit of 1 GiB");
  auto Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer)
    return failure("cannot read '" + Path +
                   "': " + Buffer.getError().message());
  return (*Buffer)->getBuffer().str();
}

Error writeFile(const Twine &Path, StringRef Contents) {
  std::string Name = Path.str();
  StringRef Folder = sys::path::parent_path(Name);
  std::error_code Problem;
  if (!Folder.empty())
    Problem = sys::fs::create_directories(Folder);
  int Descriptor = -1;
  SmallString<128> Partial;
  // Only the name is a pattern: a folder may have '%' in its own.
  sys::fs::createUniquePath("%%%%%%%%.partial", Partial, false);
  Partial.insert(Partial.begin(), '.');
  Partial.insert(Partial.begin(), Name.begin(), Name.end());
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

ScratchFolder::ScratchFolder() {
  SmallString<128> Created;
  if (auto Problem = sys::fs::createUniqueDirectory("miscount", Created))
    report_fatal_error(
        Twine("cannot create a temporary folder: ") + Problem.message(), false);
  sys::fs::make_absolute(Created);
  Path = Created.str();
}

ScratchFolder::~ScratchFolder() { sys::fs::remove_directories(Path); }

} // namespace miscount

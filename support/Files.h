#pragma once

#include "support/Support.h"

namespace miscount {

/// Larger files are refused before they are read.
constexpr uint64_t MaxFileBytes = uint64_t(1) << 30;

Expected<std::string> readFile(const Twine &Path);

/// Replaces \p Path in one step, creating its folders.
Error writeFile(const Twine &Path, StringRef Contents);

/// The entries of \p Folder in sorted order; none if it does not exist.
std::vector<std::string> listFolder(const Twine &Folder);

/// The path of a file that was built or installed beside this program.
std::string besideProgram(StringRef Name);

/// Drops what editors add: a byte-order mark, CRs and trailing blanks.
std::string cleanText(StringRef Text);

/// Whether \p Name, with its links followed, is anything but a plain file
/// within
/// \p Folder. One that does not exist leads nowhere.
bool leadsOutside(const Twine &Folder, StringRef Name);

/// A new name under which \p Path can be written, before it is renamed.
std::string partialPath(StringRef Path);
/// Whether partialPath() made \p Path, which is then ours to remove.
bool isPartialPath(StringRef Path);

/// A folder that is removed with its contents.
class ScratchFolder {
public:
  /// Ends the process if there is no room for one.
  ScratchFolder();
  /// Sets \p Problem instead, and then has an empty path.
  explicit ScratchFolder(std::string &Problem);
  ScratchFolder(const ScratchFolder &) = delete;
  ScratchFolder &operator=(const ScratchFolder &) = delete;
  ~ScratchFolder();

  const std::string &path() const { return Path; }
  std::string operator/(StringRef Name) const { return cat(Path, "/", Name); }

  /// Removes all that this process has made, for when it cannot unwind.
  static void removeAll();

private:
  std::string create();

  std::string Path;
};

} // namespace miscount

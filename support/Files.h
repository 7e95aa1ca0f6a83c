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

/// A folder that is removed with its contents.
class ScratchFolder {
public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder &) = delete;
  ScratchFolder &operator=(const ScratchFolder &) = delete;
  ~ScratchFolder();

  const std::string &path() const { return Path; }
  std::string operator/(StringRef Name) const { return cat(Path, "/", Name); }

private:
  std::string Path;
};

} // namespace miscount

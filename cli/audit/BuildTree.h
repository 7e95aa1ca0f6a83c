// The files that a user's build makes. A build system compiles only what is
// older than its sources, so files are made to look old. None is removed.
#pragma once

#include "support/Support.h"
#include "llvm/Support/Chrono.h"
#include <map>
#include <set>

namespace miscount {

class BuildTree {
public:
  BuildTree();
  /// Gives what was not built again its time back.
  ~BuildTree();
  BuildTree(const BuildTree &) = delete;
  BuildTree &operator=(const BuildTree &) = delete;

  /// Looks in \p Folder too, beside the current one.
  void addFolder(StringRef Folder);
  /// Makes the object files look old, and with \p AndPrograms the programs.
  void ageObjects(bool AndPrograms);
  /// Makes the files look old that hold the audit's code, and returns them.
  std::vector<std::string> ageMarkedFiles();

private:
  template <typename Visitor> void forEachFile(Visitor Visit) const;

  std::set<std::string> Folders;
  llvm::sys::TimePoint<> Start;
  std::map<std::string, llvm::sys::TimePoint<>> Aged;
};

/// Whether the audit's plugin has had a part in the file at \p Path.
bool isMarked(StringRef Path);

} // namespace miscount

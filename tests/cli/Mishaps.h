// What the tests of mishaps share.
#pragma once

#include "tests/Support.h"

namespace miscount::test {

/// An installed LLVM with one tool replaced by a script, as a user's build is
/// when something has gone wrong with it.
class WrappedLLVM {
public:
  /// \p Script runs in place of \p Tool, unless that is only asked for its
  /// version or options. If it does not exit, the real tool follows.
  WrappedLLVM(StringRef Tool, StringRef Script);

  const std::string &path() const { return Folder.path(); }

private:
  ScratchFolder Folder;
};

/// Runs \p Command in a shell, in which \c $miscount is the program.
Answer shellSays(StringRef Command);

/// Expects \p Status, and \p Cause in what was printed.
void expectEnding(const Answer &Reply, int Status, StringRef Cause);

/// Saves a finding of stock LLVM's as \p Folder, and returns that path.
std::string saveRealFinding(const std::string &Folder);

} // namespace miscount::test

// A known bug's fix.toml. docs/fixes.md has the format.
#pragma once

#include "support/Support.h"

namespace miscount {

/// A change to one of LLVM's files, which names its spot by an anchor.
struct SourceEdit {
  std::string File, Find, Replace, After, Through;
};

struct Fix {
  std::string Subject, Message;
  /// Where the lit test goes, from LLVM's llvm folder, and its text.
  std::string TestPath, Test;
  std::vector<SourceEdit> Edits;

  /// \p Text of \p File with its edits. Fails if an anchor is not as it was.
  Expected<std::string> applyTo(StringRef File, StringRef Text) const;
};

Expected<Fix> loadFix(StringRef BugFolder);

} // namespace miscount

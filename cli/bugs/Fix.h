// A known bug's fix.toml. docs/fixes.md has the format.
#pragma once

#include "support/Support.h"

namespace miscount {

/// A change to one of LLVM's files, which names its spot by an anchor.
struct SourceEdit {
  std::string File, Find, Replace, After, Through;
  /// Find may stand many times, and is replaced each time.
  bool IsEverywhere = false;
};

/// \p Text of \p File with those of \p Edits that are for it. Every anchor is
/// looked up in the unchanged text, and equal edits count as one.
Expected<std::string> applyEdits(ArrayRef<SourceEdit> Edits, StringRef File,
                                 StringRef Text);

/// The [[edit]] tables of a TOML file.
Expected<std::vector<SourceEdit>> loadEdits(StringRef Path);

struct Fix {
  std::string Subject, Message;
  /// Where the lit test goes, from LLVM's llvm folder, and its text.
  std::string TestPath, Test;
  std::vector<SourceEdit> Edits;
};

Expected<Fix> loadFix(StringRef BugFolder);

} // namespace miscount

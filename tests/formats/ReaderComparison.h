// Compares the IR reader with LLVM's own parser.
#pragma once

#include "support/Support.h"
#include <map>

namespace miscount::test {

/// Adds up the comparisons of many modules. A disagreement fails the test.
struct ReaderComparison {
  unsigned Agreed = 0;
  /// Inputs that LLVM itself rejects.
  unsigned Invalid = 0;
  /// The problem of each module that the reader calls unsupported.
  std::vector<std::string> Unsupported;
  /// How many things of a kind, such as "invoke" or "weights", were compared.
  std::map<std::string, unsigned> Compared;
  /// Instructions whose type the reader says it does not know.
  unsigned UnknownTypes = 0;

  /// Gives \p Text as it is to both readers.
  void compare(StringRef Name, StringRef Text);
  /// Has LLVM print \p Source first, as it does with users' files.
  void comparePrinted(StringRef Name, StringRef Source);
  std::string summary() const;
};

} // namespace miscount::test

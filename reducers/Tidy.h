#pragma once

#include "cases/Case.h"

namespace miscount {

/// \p Module without comments, and without the metadata, attribute groups,
/// types and comdats that nothing uses. What stays is numbered from zero.
std::string tidy(StringRef Module);

/// \p Module with a short name for each value and block. Numbered ones would
/// have to be numbered anew after each change. \p LabelsEntries adds a label to
/// every entry block; otherwise only those that a phi names keep theirs.
std::string withNamedValues(StringRef Module, bool LabelsEntries);

/// The lines that are neither blank nor a comment.
size_t countLines(StringRef Text);

struct Size {
  size_t IRLines = 0, ProfileLines = 0;

  Size(ArrayRef<std::string> Modules, StringRef Profile);
  explicit Size(const Case &C) : Size(C.Modules, C.Profile) {}
  size_t total() const { return IRLines + ProfileLines; }
  std::string text() const;
};

} // namespace miscount

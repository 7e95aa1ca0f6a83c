#pragma once

#include "support/Support.h"

namespace miscount {

/// \p Text as the contents of an element or attribute, in HTML and XML alike.
std::string escaped(StringRef Text);

/// An element around markup. \p Tag may go on with attributes.
std::string element(StringRef Tag, StringRef Inner);

/// A table of text. Columns from \p FirstNumber on are set flush right.
std::string table(ArrayRef<std::vector<std::string>> Rows, size_t FirstNumber);

} // namespace miscount

#pragma once

#include "cli/account/Document.h"

namespace miscount {

/// \p Text as the contents of an element or attribute, in HTML and XML alike.
std::string escaped(StringRef Text);

/// An element around markup. \p Tag may go on with attributes.
std::string element(StringRef Tag, StringRef Inner);

/// A table of text. Columns from \p FirstNumber on are set flush right.
std::string table(ArrayRef<std::vector<std::string>> Rows, size_t FirstNumber);

std::string paragraph(StringRef Text);

/// A table under a heading; nothing if \p Rows has only its head.
std::string listing(StringRef Title, ArrayRef<std::vector<std::string>> Rows,
                    size_t FirstNumber);

/// \p Inner, hidden until the reader clicks on the text \p Summary.
std::string folded(StringRef Summary, StringRef Inner);

/// \p Text without its title. \p Figure follows what comes before the first
/// heading, and long listings are folded.
std::string htmlOf(const Document &Text, StringRef Figure);

} // namespace miscount

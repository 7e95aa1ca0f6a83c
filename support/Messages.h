#pragma once

#include "support/Support.h"

namespace miscount {

/// The start of \p Message as a key to count it by: in UTF-8, and without the
/// digits that differ from case to case. A path keeps its own.
std::string kindOfMessage(StringRef Message);

} // namespace miscount

// What miscount keeps about an LLVM between runs, and how it sees a change.
#pragma once

#include "support/Support.h"

namespace miscount {

/// $MISCOUNT_CACHE, or else a folder in the user's cache. Empty if neither is.
std::string cacheFolder();

/// A short hash that can be part of a file's name.
std::string digest(StringRef Text);

/// The path, size and time of each file in \p Folder that has such a prefix.
std::string describeFiles(const Twine &Folder, ArrayRef<StringRef> Prefixes);

} // namespace miscount

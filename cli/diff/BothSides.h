#pragma once

#include "cli/Commands.h"
#include "oracles/diff/Comparison.h"

namespace miscount {

/// Saves in \p Folder the files, commands and outputs of \p C on each side.
/// Adds to \p Text and \p Fields where the sides part, and the commands that
/// show it.
Error showBothSides(const Case &C, const Difference &Change, Harness &A,
                    Harness &B, StringRef Folder, std::string &Text,
                    json::Object &Fields);

} // namespace miscount

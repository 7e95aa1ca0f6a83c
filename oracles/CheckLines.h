// Helpers for the FileCheck lines of a Witness.
#pragma once

#include "formats/ir/IRText.h"

namespace miscount {

/// \p Text as a FileCheck pattern that matches it literally.
std::string literalPattern(StringRef Text);

/// A FileCheck line that rules out all of \p Patterns standing in this order. A
/// right result may still have some of them.
std::string checkAgainstAll(ArrayRef<std::string> Patterns);

/// A FileCheck line that matches the start of \p F's definition.
std::string checkForDefinition(const ir::Function &F);

} // namespace miscount

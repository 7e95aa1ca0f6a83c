#pragma once

#include "support/Support.h"
#include "llvm/Demangle/Demangle.h"

namespace miscount {

/// \p Symbol as its source has it.
inline std::string readableName(StringRef Symbol) {
  return llvm::demangle(Symbol.split(".__uniq.").first);
}

} // namespace miscount

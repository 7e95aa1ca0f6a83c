// Which parts this program was built with.
#pragma once

#include "harness/Parts.h"

namespace miscount::linked {

/// Under `if constexpr`, code may name the functions of a part that is missing.
constexpr bool isBuilt([[maybe_unused]] Part Which) {
#define MISCOUNT_MISSING_PART(Name, Why)                                       \
  if (Which == Part::Name)                                                     \
    return false;
#include "MissingParts.def"
#undef MISCOUNT_MISSING_PART
  return true;
}

inline std::vector<MissingPart> missingParts() {
  return {
#define MISCOUNT_MISSING_PART(Name, Why) {Part::Name, Why},
#include "MissingParts.def"
#undef MISCOUNT_MISSING_PART
  };
}

} // namespace miscount::linked

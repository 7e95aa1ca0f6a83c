#pragma once

#include "oracles/Finding.h"

namespace miscount {

/// \p Found with the function and the values that known bugs are matched by.
inline Finding inFunction(StringRef Function, Finding Found,
                          std::vector<uint64_t> Right = {},
                          std::vector<uint64_t> Wrong = {}) {
  Found.Function = Function.str();
  Found.RightValues = std::move(Right);
  Found.WrongValues = std::move(Wrong);
  return Found;
}

} // namespace miscount

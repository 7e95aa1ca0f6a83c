#pragma once

#include <string>
#include <vector>

namespace miscount {

/// What a thin link made of its modules.
struct LinkTrace {
  /// Each module as its back end gets it: promoted, and with its imports.
  std::vector<std::string> Imported;

  template <typename Archive> void fields(Archive &A) { A(Imported); }
};

} // namespace miscount

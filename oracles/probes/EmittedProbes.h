#pragma once

#include "support/Support.h"

namespace miscount {

/// A .pseudoprobe directive.
struct EmittedProbe {
  /// Its operands.
  StringRef Text;
  uint64_t Guid = 0;
  uint32_t Id = 0;
  bool IsBlock = true;
  uint32_t Discriminator = 0;
  /// The GUID and call probe of each caller that it was inlined into.
  std::vector<std::pair<uint64_t, uint32_t>> Callers;
  /// The symbol that it was emitted in. Older releases do not print it.
  StringRef Function;
};

std::vector<EmittedProbe> emittedProbes(StringRef Assembly);

} // namespace miscount

#pragma once

#include "oracles/Finding.h"

namespace miscount {

/// A verdict keeps one finding of each signature. While this lives, one that no
/// known bug explains takes the place of one that may be known, so that a known
/// bug in one function does not hide a new bug in the next.
class NewBugsFirst {
public:
  NewBugsFirst(StringRef Oracle, unsigned Major);
  NewBugsFirst(const NewBugsFirst &) = delete;
  NewBugsFirst &operator=(const NewBugsFirst &) = delete;
  ~NewBugsFirst();

  /// Whether \p Later should replace \p Earlier. Sets the oracle of both.
  static bool prefers(Finding &Later, Finding &Earlier);

private:
  NewBugsFirst *Outer;
  StringRef Oracle;
  unsigned Major;
};

} // namespace miscount

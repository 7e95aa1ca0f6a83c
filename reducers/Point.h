// What makes a failure worth a maintainer's time, and must survive reduction.
#pragma once

#include "oracles/Finding.h"
#include "reducers/Search.h"
#include <set>

namespace miscount {

/// How far apart the right and wrong values of \p Found are: the largest gap
/// that is a tenth or more of its values.
uint64_t contrastOf(const Finding &Found);

class Point {
public:
  /// A gap from which on nobody suspects rounding.
  static constexpr uint64_t PlainContrast = 50;

  explicit Point(const Finding &Start);

  bool isKeptBy(const Finding &Found) const;

  /// Raises the counts of \p S's case until the difference is plain. The test
  /// of \p S has to ask isKeptBy(). Returns whether the case changed.
  bool sharpen(Search &S);

private:
  bool HasValues;
  uint64_t LeastContrast;
  /// The GUIDs of the probes that were out of place from the start.
  std::set<uint64_t> StrayProbes;
};

/// Drops each option that other counts make needless. Returns whether any went.
bool tradeOptionsForCounts(Search &S);

} // namespace miscount

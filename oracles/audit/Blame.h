// Which pass or loader made each error of a build.
#pragma once

#include "oracles/audit/RealRun.h"

namespace miscount::audit {

struct Cause {
  enum KindType : uint8_t { Bug, Estimate, Lost };
  static constexpr StringRef KindNames[] = {"bug", "estimate", "lost"};

  KindType Kind = Estimate;
  /// As -passes names it.
  std::string Pass;
  /// What the pass did, in a word, and in a sentence.
  StringRef Deed, Explanation;
  /// The hottest first.
  std::vector<const CountedSite *> Sites;
  /// Its part of the executed branches.
  double Share = 0;

  std::string signature() const { return cat("real-run/", Deed, "/", Pass); }
  /// Whether the pass worked the weights out, so that an oracle can judge it.
  bool isComputed() const { return Deed == "made" || Deed == "reweighted"; }
};

/// The bugs first, and then each by its share.
std::vector<Cause> blame(const RealRun &Run);

} // namespace miscount::audit

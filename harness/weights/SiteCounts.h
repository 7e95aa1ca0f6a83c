// Reads the counters of an executed module by the sites in its text.
#pragma once

#include "formats/ir/WeightSites.h"
#include "harness/traces/RunCounts.h"

namespace miscount {

/// How often something happens in a run: one counter, less another.
struct Event {
  /// The first counter of a module is always zero.
  unsigned Plus = 0, Minus = 0;

  template <typename Counts> double in(const Counts &Run) const {
    return double(Run[Plus]) - double(Run[Minus]);
  }
};

class SiteCounts {
public:
  /// \p Counters must outlive this.
  explicit SiteCounts(ArrayRef<RunCounter> Counters);

  bool counts(const ir::Function &F) const {
    return Positions.count({RunCounter::Entered, F.Name, 0, 0});
  }
  Event entered(const ir::Function &F, unsigned Block = 0) const;
  Event reached(const ir::WeightSite &Site) const {
    return entered(*Site.Parent, Site.Block);
  }
  Event way(const ir::WeightSite &Decision, unsigned Way) const;
  /// The functions that an indirect call was watched for.
  std::vector<std::pair<StringRef, Event>>
  targets(const ir::WeightSite &Call) const;

private:
  using Key = std::tuple<RunCounter::KindType, StringRef, unsigned, unsigned>;

  unsigned find(const Key &Wanted) const;

  ArrayRef<RunCounter> Counters;
  std::multimap<Key, unsigned> Positions;
};

/// The counts of one module in a mixture that has run \p R \p Repeats[R] times.
std::vector<double> mixedCounts(const RunCounts &Executed, size_t Module,
                                ArrayRef<double> Repeats);

} // namespace miscount

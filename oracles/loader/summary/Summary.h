// A profile's summary: as a module has it, and worked out from the counts.
#pragma once

#include "formats/ir/IRText.h"

namespace miscount {

struct Summary {
  /// The hottest counts that together reach Cutoff millionths of the total.
  struct Percentile {
    uint64_t Cutoff = 0, MinCount = 0, NumCounts = 0;

    std::string node() const;
  };

  /// TotalCount, NumCounts and the like, by their names in the IR.
  std::map<std::string, uint64_t> Numbers;
  double Ratio = 0;
  std::vector<Percentile> Percentiles;

  /// Absent unless \p M has the summary of a sample profile.
  static std::optional<Summary> of(const ir::Module &M);
  /// Absent if the sum of the counts needs more than 64 bits.
  static std::optional<Summary> of(const Profile &P,
                                   ArrayRef<Percentile> Cutoffs);

  uint64_t number(const std::string &Name) const;
  /// The first percentile at or above \p Cutoff, if there is one.
  const Percentile *reaching(uint64_t Cutoff) const;
  /// The module flag as IR, in nodes from !0 on.
  std::string moduleFlags() const;
};

/// The sum of the counts that a summary of \p P takes in.
__uint128_t totalCount(const Profile &P);

/// Nodes as LLVM prints them.
std::string numberNode(StringRef Name, uint64_t Value);
std::string ratioNode(double Ratio);

} // namespace miscount

// No tool prints what ProfileSummaryInfo makes of a summary, but the code that
// llc emits for a few small functions gives it away.
#pragma once

#include "oracles/Finding.h"
#include "oracles/loader/summary/Summary.h"

namespace miscount {

/// A run of llc whose output holds Sign if the answer to a question is yes.
struct Sentinel {
  Job Run;
  std::string Sign;
  /// Whether the sign stands for no instead.
  bool IsInverted = false;

  bool answer(StringRef Assembly) const {
    return Assembly.contains(Sign) != IsInverted;
  }
  /// Demands \p Answer.
  Witness witness(bool Answer) const;
};

/// Is a function that was entered \p Count times hot, or cold? One job serves
/// all \p Counts.
Sentinel hotSentinel(const Summary &S, const FlagList &Flags,
                     ArrayRef<uint64_t> Counts, uint64_t Count);
Sentinel coldSentinel(const Summary &S, const FlagList &Flags,
                      ArrayRef<uint64_t> Counts, uint64_t Count);

/// Is the working set huge, or large, if that means above \p Threshold?
Sentinel hugeSentinel(const Summary &S, const FlagList &Flags,
                      uint32_t Threshold);
Sentinel largeSentinel(const Summary &S, const FlagList &Flags,
                       uint32_t Threshold);

/// Whether largeSentinel() can tell for \p S.
bool showsLargeWorkingSet(const Summary &S);

} // namespace miscount

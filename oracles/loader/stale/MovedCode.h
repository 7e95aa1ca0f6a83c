#pragma once

#include "cases/Draft.h"
#include "formats/ir/IRText.h"

namespace miscount {

/// How to move records.
struct Shift {
  /// At how many places code seems to have been removed.
  unsigned Places = 1;
  /// Picks among the functions and the places.
  size_t Variant = 0;
  /// Each move but the first starts at a call, and not midway between two.
  bool LaterAtCalls = false;
  /// Records move with an indirect call that has one target, and not with a
  /// call that LLVM takes for an anchor.
  bool WithSoleTarget = false;
  /// Unless empty, the one function whose records may move.
  StringRef Only;
};

/// Makes some of \p Counts stale, such that stale matching can restore them
/// exactly. Of the functions that call or inline each other, one is chosen.
/// Returns the number of variants, which is 0 if no record can move.
unsigned shiftRecords(Profile &Counts, ProfileFormat Format,
                      const ir::Module &M, const Capabilities &Caps,
                      const Shift &How);

} // namespace miscount

// Changes to a loader's input that must leave its annotations as they are.
#pragma once

#include "oracles/Oracle.h"

namespace miscount {

/// Two inputs to compare. Each starts as the case's own.
struct TwinPair {
  Job Base, Twin;
  Profile BaseCounts, TwinCounts;
  /// What the twin's counts are multiplied by.
  uint64_t Scale = 1;
  /// What each definition's name has gained in the twin.
  std::string Suffix;
  bool ReversesRecords = false;
  /// The functions for which the two inputs need not be equivalent.
  std::set<std::string> LeftOut;
  /// Which of the ways to make the change is asked for, and how many there are.
  unsigned Variant = 0, Variants = 1;
};

struct Equivalence {
  /// The rule, in a finding.
  StringRef Name;
  /// What the twin has, such as "MD5 names".
  StringRef Description;
  /// Makes the change. False if it would not be an equivalent one here.
  bool (*Apply)(TwinPair &, const ir::Module &Prepared, Subject &);
  /// Fuzzing tries it on one case in this many.
  unsigned OneIn = 13;
};

ArrayRef<Equivalence> allEquivalences();

/// Makes some profiles stale in the twin, as if code had been removed at
/// \p Places places since, such that stale matching can restore them exactly.
/// Of the functions that call or inline each other, one is chosen.
bool moveRecords(TwinPair &Pair, const ir::Module &M, Subject &Subj,
                 unsigned Places);

/// The change that moveRecords() makes to \p Counts for \p Variant. Returns the
/// number of variants, which is 0 if no record can move. With \p LaterAtCalls,
/// each move but the first starts at a call, and not midway between two.
unsigned shiftRecords(Profile &Counts, ProfileFormat Format,
                      const ir::Module &M, const Dialect &D, unsigned Places,
                      size_t Variant, bool LaterAtCalls);

} // namespace miscount

// Changes to a loader's input that must leave its annotations as they are.
#pragma once

#include "oracles/Oracle.h"
#include "oracles/Rule.h"
#include "llvm/ADT/SetVector.h"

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
  /// Only entries and branches that were not inlined have to agree.
  bool ComparesOwnBranches = false;
  /// The notices for what LLVM depends on, and what the pair was kept clear of.
  llvm::SmallSetVector<const Rule *, 2> Hidden;
  /// One of those, which this pair is made to show instead.
  const Rule *Shown = nullptr;

  /// Whether to make the edit that hides \p Dependence. Ask only where that
  /// edit changes something, as it costs another pair.
  bool hides(const Rule &Dependence) {
    Hidden.insert(&Dependence);
    return Shown != &Dependence;
  }
  /// Whether to leave a function out. The pair that shows \p Dependence takes
  /// just those that the other left out.
  bool leavesOut(bool IsAffected, const Rule &Dependence) {
    return IsAffected ? hides(Dependence) : Shown == &Dependence;
  }

  void setFlag(const std::string &Flag) {
    Base.Flags.set(Flag);
    Twin.Flags.set(Flag);
  }
};

extern const Rule LoadOrderRule, UnreadRecordsRule;

struct Equivalence {
  /// The rule, in a finding.
  StringRef Name;
  /// What the twin has, such as "MD5 names".
  StringRef Description;
  /// Makes the change. False if it would not be an equivalent one here.
  bool (*Apply)(TwinPair &, const ir::Module &Prepared, Subject &);
  /// Fuzzing tries it on one case in this many.
  unsigned OneIn = 13;
  Finding::KindType Severity = Finding::Bug;
  /// Only such a twin is an equivalent one where hasMiscutName().
  bool IsAboutCutNames = false;
};

ArrayRef<Equivalence> allEquivalences();

/// Those of them that are in stale/StaleTwins.cpp and in ModuleTwins.cpp.
std::vector<Equivalence> staleEquivalences();
std::vector<Equivalence> moduleEquivalences();

/// The loader orders functions and records of equal rank by their names or
/// hashes. Leaves out the functions that this may affect; false if that is all.
bool leaveOutUnordered(TwinPair &Pair, const ir::Module &M);

/// Keeps other samples from moving the hot and the cold threshold.
void fixThresholds(TwinPair &Pair);

} // namespace miscount

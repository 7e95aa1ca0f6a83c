// A profile as a list of numbers, both as llvm-profgen wrote it and as the
// trace says it has to be.
#pragma once

#include "oracles/training/CodePlaces.h"
#include <set>

namespace miscount {

struct ProfileEntry {
  enum KindType : uint8_t { Head, Target, Count, Total };

  KindType Kind = Count;
  /// Such as "[main:3 @ f]", whether the calls are inlined or not.
  std::string Context;
  Site At;
  std::string Callee;

  bool operator<(const ProfileEntry &Other) const {
    return std::tie(Kind, Context, At, Callee) <
           std::tie(Other.Kind, Other.Context, Other.At, Other.Callee);
  }
  /// Such as "the count of 2.1 in [f]".
  std::string text() const;
};

using ProfileEntries = std::map<ProfileEntry, uint64_t>;

/// Totals are left out of a profile of lines with calling contexts.
ProfileEntries entriesOf(const Profile &Counts);

struct TracedProfile {
  TracedProfile(const TracedBinary &Traced, const CodePlaces &Places,
                bool HasStacks);

  ProfileEntries Entries;
  /// Inlined calls, whose counts a profile of lines and contexts estimates.
  std::set<std::pair<std::string, Site>> Estimated;
  /// Why the samples do not determine the contexts; mostly empty.
  StringRef WhyOtherContexts;
  /// The functions whose first instruction is the header of a loop that ran.
  std::set<std::string> LoopsAtEntry;
  /// A call that ran has a discriminator.
  bool HasMarkedCall = false;
  /// A function that ran is a pass's copy or part of another.
  bool HasClone = false;
};

} // namespace miscount

// A reduction walks over the things in a case that it could simplify, and does
// so for those that the search has picked.
#pragma once

#include "cases/Case.h"
#include "formats/profile/Profile.h"
#include "llvm/ADT/StringMap.h"

namespace miscount {

/// Numbers the things that it is asked about, and picks a range of them.
class Picker {
public:
  Picker(size_t Begin = 0, size_t End = 0) : Begin(Begin), End(End) {}

  bool operator()() {
    size_t Number = Asked++;
    return Begin <= Number && Number < End;
  }
  /// Things of one \p Kind count as one.
  bool operator()(StringRef Kind) {
    auto [Entry, IsNew] = Kinds.try_emplace(Kind);
    return IsNew ? Entry->second = (*this)() : Entry->second;
  }
  size_t asked() const { return Asked; }

private:
  size_t Begin, End, Asked = 0;
  llvm::StringMap<bool> Kinds;
};

/// Asks the same questions whatever the answers, and changes nothing unless one
/// is yes. The result may be invalid: it is tested before it is kept.
using Reduction = void(Case &C, Picker &Pick);

#define MISCOUNT_REDUCTION(Name) Reduction Name;
#include "reducers/Reductions.def"

/// Runs once, at the end.
Reduction shortenNames;

/// Lets \p Change edit the case's profile, if that is well-formed text.
void changeProfile(Case &C, llvm::function_ref<void(Profile &)> Change);

/// Erases the entries of a map or vector that are picked.
template <typename Container> void erasePicked(Container &Items, Picker &Pick) {
  Container Kept;
  for (auto &Item : Items)
    if (!Pick())
      Kept.insert(Kept.end(), std::move(Item));
  Items = std::move(Kept);
}

} // namespace miscount

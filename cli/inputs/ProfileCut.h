// A production profile has far more functions than a module can use, and the
// oracles run LLVM dozens of times. So they get only the module's part, and one
// run on the whole shows whether that part stands for it.
#pragma once

#include "harness/Session.h"
#include <set>

namespace miscount {

/// A smaller profile costs too little to be worth cutting.
constexpr size_t LargeProfileBytes = 64 << 10;

struct ProfileCut {
  /// One for each target, with the part as its profile.
  std::vector<Case> Cases;
  /// The functions that get other counts from the whole profile. What holds for
  /// them with the part says nothing about the user's build.
  std::set<std::string> Differing;
};

/// The cases of \p Given with its part of \p Whole, which is only borrowed.
/// Absent if the whole has to be checked: the module uses most of it, or LLVM
/// fails on one of the two.
std::optional<ProfileCut> cutProfile(Case Given, std::string &Whole,
                                     std::optional<Target> Wanted, Session &S);

} // namespace miscount

// What a known bug's entry says to a reader, as opposed to what matching needs.
#pragma once

#include "oracles/known/KnownBugs.h"

namespace miscount {

/// A text is empty where the entry does not have it, as a user's may not.
struct BugDescription {
  std::string Name, Title, Cause;
  /// What the user loses, and the function of LLVM that is to blame.
  std::string Impact, AtFault;
  /// "ordinary" or "contrived".
  std::string Reach;
  /// The address of LLVM's issue or pull request.
  std::string Upstream;
  /// Such as "16 to 22".
  std::string Releases;
  bool HasFix = false;
  std::string WhyNoFix;
  /// What it does to the programs of ci/check-programs, if they meet it.
  std::string Measured;
  /// A few lines of C or C++ with a clang command, as a lit test.
  std::string Example, WhyNoExample;
};

Expected<BugDescription> describeBug(const KnownBug &Bug);

/// The entries in \p OwnFolders and the shipped ones, of every release.
Expected<std::vector<KnownBug>> allKnownBugs(ArrayRef<std::string> OwnFolders);

/// Fails if no entry has that name.
Expected<KnownBug> findKnownBug(StringRef Name,
                                ArrayRef<std::string> OwnFolders = {});

} // namespace miscount

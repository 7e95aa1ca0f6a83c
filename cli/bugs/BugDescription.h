// What a known bug's entry says to a reader, as opposed to what matching needs.
#pragma once

#include "verdicts/known/KnownBugs.h"

namespace miscount {

/// A text is empty where the entry does not have it, as a user's may not.
struct BugDescription {
  std::string Name, Title, Cause;
  /// What the user loses, and the function of LLVM that is to blame.
  std::string Impact, AtFault;
  /// "ordinary" or "contrived".
  std::string Reach;
  /// Why it is no bug; empty if it is one.
  std::string Limitation;
  /// The addresses of LLVM's report, and of the pull request that fixed it.
  std::string Upstream, UpstreamFix;
  /// The releases that have any of its forms, as in KnownBug, and in words such
  /// as "16 to 22".
  unsigned First = 0, Last = 0;
  std::string Releases;
  std::vector<KnownBug> Forms;
  bool HasFix = false;
  std::string WhyNoFix;
  /// What it does to the programs of bench/check-programs, if they meet it.
  std::string Measured;
  /// A few lines of C or C++ with a clang command, as a lit test.
  std::string Example, WhyNoExample;
};

/// Describes the whole entry of which \p Bug is a form.
Expected<BugDescription> describeBug(const KnownBug &Bug);

/// The forms in \p OwnFolders and the shipped ones, of every release.
Expected<std::vector<KnownBug>> allKnownBugs(ArrayRef<std::string> OwnFolders);

/// Fails if no entry or form has that name.
Expected<KnownBug> findKnownBug(StringRef Name,
                                ArrayRef<std::string> OwnFolders = {});

} // namespace miscount

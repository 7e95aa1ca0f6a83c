#pragma once

#include "oracles/Finding.h"

namespace miscount {

/// A bug in released LLVM. Its folder holds bug.json and a case that shows it.
struct KnownBug {
  std::string Name;
  std::string Folder;
  std::string Title;
  /// The first is the one that the stored case gives.
  std::vector<std::string> Signatures;
  /// The first and last release that have it. A last of zero means no fix yet.
  unsigned First = 0, Last = 0;
  /// Whether only an LLVM with assertions shows it.
  bool NeedsAssertions = false;
  /// The entry of fuzzers/Hazards.cpp that keeps fuzzing away from it, if any.
  std::string Hazard;

  bool affects(unsigned Major) const {
    return Major >= First && (!Last || Major <= Last);
  }
};

/// The folder of seeds and known bugs that ships with miscount.
std::string corpusFolder();

Expected<std::vector<KnownBug>> loadKnownBugs(const Twine &Folder);

/// The shipped bugs that LLVM \p Major has.
Expected<std::vector<KnownBug>> knownBugsOf(unsigned Major);

const KnownBug *matchKnownBug(ArrayRef<KnownBug> Bugs, const Finding &Found);

} // namespace miscount

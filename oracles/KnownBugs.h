#pragma once

#include "harness/Session.h"
#include "oracles/Finding.h"
#include "oracles/KnownShapes.h"

namespace miscount {

/// A bug in released LLVM. Its folder holds bug.json and a case that shows it.
struct KnownBug {
  std::string Name;
  std::string Folder;
  std::string Title;
  /// The stored case gives one of these. With a shape, a signature may
  /// end in "*".
  std::vector<std::string> Signatures;
  /// The first and last release that have it. A last of zero means no fix yet.
  unsigned First = 0, Last = 0;
  /// Whether only an LLVM with assertions shows it.
  bool NeedsAssertions = false;
  /// Whether only a memory checker is sure to show it.
  bool IsMemoryError = false;
  /// What the run that goes wrong must be given, if the signatures say too
  /// little.
  KnownShape Shape = nullptr;
  /// Whether fuzzing skips every run of that shape.
  bool IsAvoided = false;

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

/// Makes \p S skip the runs that \p Bugs ask to avoid. They must outlive it.
void avoidKnownBugs(ArrayRef<KnownBug> Bugs, Session &S);

} // namespace miscount

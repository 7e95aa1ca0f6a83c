#pragma once

#include "harness/Session.h"
#include "oracles/Finding.h"
#include "oracles/known/KnownShapes.h"

namespace miscount {

/// Of finding.json, which serves as a known bug too.
constexpr int FindingFormatVersion = 1;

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
  /// Its assertion is in a file that the build does not recompile.
  bool IsOutsideFilesUnderTest = false;
  /// What the run that goes wrong must be given, if the signatures say too
  /// little.
  KnownShape Shape = nullptr;
  /// Texts that must each stand in that run's IR, profile, passes or options.
  std::vector<std::string> Requires;
  /// Whether fuzzing skips every run of that shape.
  bool IsAvoided = false;

  bool hasShape() const { return Shape || !Requires.empty(); }
  bool fits(const Job &J) const;
  bool affects(unsigned Major) const {
    return Major >= First && (!Last || Major <= Last);
  }
};

/// The folder of seeds and known bugs that ships with miscount.
std::string corpusFolder();

/// Reads each folder in \p Folder: a bug, or a finding as it was saved.
Expected<std::vector<KnownBug>> loadKnownBugs(const Twine &Folder);

/// The bugs that LLVM \p Major has: those in \p OwnFolders, and the shipped.
Expected<std::vector<KnownBug>>
knownBugsOf(unsigned Major, ArrayRef<std::string> OwnFolders = {});

const KnownBug *matchKnownBug(ArrayRef<KnownBug> Bugs, const Finding &Found);

/// Makes \p S skip the runs that \p Bugs ask to avoid. They must outlive it.
void avoidKnownBugs(ArrayRef<KnownBug> Bugs, Session &S);

} // namespace miscount

#pragma once

#include "harness/Session.h"
#include "oracles/Finding.h"
#include "verdicts/known/KnownShapes.h"
#include "verdicts/known/Symptoms.h"

namespace miscount {

class Retirement;

/// Of finding.json, which serves as a known bug too.
constexpr int FindingFormatVersion = 1;

/// One form of a bug in released LLVM. Its folder holds bug.json and a case
/// that shows it. An entry's own folder is its first form, and any others are
/// folders within that.
struct KnownBug {
  /// The entry's name.
  std::string Name;
  std::string Folder;
  /// Where the fix is, and what the entry says to a reader.
  std::string EntryFolder;
  std::string Title;
  /// LLVM intends it or cannot know better, so it fails no run.
  bool IsLimitation = false;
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
  /// It spoils a binary profile as that is written, and no fix mends the file.
  bool IsInWriter = false;
  /// The pass that spoils a module, where no fix mends the module afterwards.
  std::string SpoilingPass;
  /// What the function that goes wrong must be given, if the signatures say too
  /// little.
  KnownShape Shape = nullptr;
  /// Texts that must each stand in the passes, the options, or that function's
  /// part of the IR and the profile.
  std::vector<std::string> Requires;
  /// What Finding::Traits must hold. Each may list several, parted by "|".
  std::vector<std::string> Traits;
  /// Whether fuzzing skips every run of that shape.
  bool IsAvoided = false;
  /// How the wrong values relate to the right ones.
  Symptom Values = nullptr;
  /// It comes from --known.
  bool IsUsers = false;
  /// A saved finding stands for these functions alone, if it has any. Each has
  /// the name of its source file, if that is known.
  std::vector<std::pair<std::string, std::string>> Functions;
  /// Where the entry's case is run; null for nowhere.
  std::shared_ptr<Retirement> LLVM;

  bool isFirstForm() const { return Folder == EntryFolder; }
  StringRef formName() const;
  bool hasFix() const;
  /// Whether \p C may hold what an LLVM without the fix has already spoiled.
  bool isPastFixing(const Case &C) const;
  bool hasShape() const { return Shape || !Requires.empty(); }
  bool hasTraitsOf(const Finding &Found) const;
  /// The signature that its case is expected to give.
  StringRef mainSignature() const {
    return Signatures.empty() ? "" : StringRef(Signatures[0]).rtrim("*/");
  }
  bool hasSignature(StringRef Signature) const;
  bool fits(const FailureScope &Scope) const;
  /// Whether \p Found looks like this bug, without running anything.
  bool resembles(const Finding &Found) const;
  bool affects(unsigned Major) const {
    return Major >= First && (!Last || Major <= Last);
  }
};

/// The folder of seeds and known bugs that ships with miscount.
std::string corpusFolder();

/// Reads each folder in \p Folder: a bug with all of its forms, or a finding as
/// it was saved.
Expected<std::vector<KnownBug>> loadKnownBugs(const Twine &Folder);

/// The bugs that LLVM \p Major has: those in \p OwnFolders, and the shipped.
/// All are taken at their word.
Expected<std::vector<KnownBug>>
knownBugsOf(unsigned Major, ArrayRef<std::string> OwnFolders = {});

/// The same for \p LLVM, which must outlive their use, less those whose fixes
/// it has. Each counts only while its case fails there, which is tried when the
/// entry is first needed.
Expected<std::vector<KnownBug>>
knownBugsOf(Harness &LLVM, ArrayRef<std::string> OwnFolders = {});

/// The names of the forms that any process has found to fail no longer.
std::vector<std::string> retiredKnownBugs(ArrayRef<KnownBug> Bugs);

/// Whether \p Name is that of a limitation among \p Bugs, or of one's form.
bool isLimitation(ArrayRef<KnownBug> Bugs, StringRef Name);

/// The first entry that \p Found resembles and that is not retired, if any.
const KnownBug *matchKnownBug(ArrayRef<KnownBug> Bugs, const Finding &Found);

/// Makes \p S skip the runs that \p Bugs ask to avoid. They must outlive it.
void avoidKnownBugs(ArrayRef<KnownBug> Bugs, Session &S);

} // namespace miscount

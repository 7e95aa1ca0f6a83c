// A finding on disk: finding.json, the case, the model if there is one, and
// under witness/ the exact files and commands that show it.
#pragma once

#include "harness/Harness.h"
#include "verdicts/Label.h"

namespace miscount {

/// \p More goes into finding.json too.
Error saveFinding(const Finding &Found, const Case &C,
                  const std::optional<Model> &Source, const Harness &LLVM,
                  StringRef Folder, json::Object More = {});

/// The same for a folder that may hold what the user has changed. That stays,
/// and the finding then gets a number after its name. Returns its folder.
Expected<std::string>
saveFindingBesideOthers(const Finding &Found, const Case &C,
                        const std::optional<Model> &Source, const Harness &LLVM,
                        StringRef Folder);

/// Writes the inputs of \p J, and a run.sh that runs it with stock tools.
Error saveScript(const Job &J, const Harness &LLVM, const std::string &Folder);

/// What finding.json says.
struct StoredFinding {
  /// Without its evidence.
  Finding Found;
  std::string Path;
  /// The LLVM that it was found with.
  std::string Version;
  bool IsLinked = true, IsFixed = false;
  /// The known bug that it is, and the other signatures that its case gives.
  std::string KnownAs;
  std::vector<std::string> AlsoShows;
  Label Given;

  /// That LLVM, as --llvm takes it. The linked LLVM and the fixed one may have
  /// become a later release since.
  std::string release() const {
    return IsFixed ? "fixed" : IsLinked ? "" : cat(leadingNumber(Version));
  }
  /// Whether it was found on an earlier release than \p LLVM.
  bool predates(const Harness &LLVM) const {
    unsigned Major = leadingNumber(Version);
    return Major && Major < LLVM.Major;
  }
  /// What to say if it predates \p LLVM and passes there.
  std::string goneText(const Harness &LLVM) const {
    return cat("it was found on LLVM ", Version, ", and no longer shows on ",
               LLVM.Version);
  }
};

Expected<StoredFinding> loadFinding(StringRef Folder);

/// The signature in a saved finding; empty if \p Folder holds only a case.
Expected<std::string> savedSignature(StringRef Folder);

/// A name for the folder of \p Found.
std::string folderNameOf(const Finding &Found);

json::Object findingJson(const Finding &Found, StringRef Path);

/// The function that \p Found is in, for the "functions" of finding.json.
json::Object functionJson(const Finding &Found);

/// A heading and the indented message.
std::string findingText(const Finding &Found);

/// A summary's line on the known bugs of these names; empty if there are none.
std::string retiredText(ArrayRef<std::string> Names);

} // namespace miscount

// What a reduction leaves behind: the lit test, the report and the finding.
#pragma once

#include "cli/bisect/Releases.h"
#include "reducers/ReduceFinding.h"

namespace miscount {

Error writeTestAndReport(const Failure &Reduced, const Harness &LLVM,
                         ArrayRef<Trial> Trials, StringRef Folder);

/// Writes the files for \p Reduced in \p Folder, and says what they are. With
/// \p TriesReleases, the report names the releases that are affected.
Expected<Outcome> writeReproducer(const Failure &Reduced, Harness &LLVM,
                                  const Options &O, const std::string &Folder,
                                  bool TriesReleases);

/// \p Given, or else a new folder "miscount-out/STEM-N". Either is created.
Expected<std::string> outputFolder(std::string Given, StringRef Stem);

/// \p Text as a block of Markdown.
std::string fenced(StringRef Text, StringRef Language = "");

} // namespace miscount

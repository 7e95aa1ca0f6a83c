// What a reduction leaves behind: the lit test, the report and the finding.
#pragma once

#include "cli/account/Account.h"
#include "reducers/ReduceFinding.h"

namespace miscount {

/// Adds both to \p Folder, in which a campaign has saved \p Reduced.
Error writeTestAndReport(const Failure &Reduced, const Harness &LLVM,
                         ArrayRef<Trial> Trials, StringRef Folder);

/// Writes the files for \p Reduced in \p Folder, and says what they are. With
/// \p TriesReleases, the report names the releases that are affected.
Expected<Outcome> writeReproducer(const Failure &Reduced, Origin Source,
                                  Harness &LLVM, const Options &O,
                                  const std::string &Folder,
                                  bool TriesReleases);

/// \p Given, or else a new folder "miscount-out/STEM-N". Either is created.
Expected<std::string> outputFolder(std::string Given, StringRef Stem);

} // namespace miscount

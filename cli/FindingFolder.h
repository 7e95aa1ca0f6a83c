// A finding on disk: finding.json, the case, the model if there is one, and
// under witness/ the exact files and commands that show it.
#pragma once

#include "cases/Json.h"
#include "harness/Harness.h"
#include "oracles/Finding.h"

namespace miscount {

Error saveFinding(const Finding &Found, const Case &C,
                  const std::optional<Model> &Source, const Harness &LLVM,
                  StringRef Folder);

/// The signature in a saved finding; empty if \p Folder holds only a case.
Expected<std::string> savedSignature(StringRef Folder);

/// A name for the folder of \p Found.
std::string folderNameOf(const Finding &Found);

json::Object findingJson(const Finding &Found, StringRef Path);

/// A heading and the indented message.
std::string findingText(const Finding &Found);

} // namespace miscount

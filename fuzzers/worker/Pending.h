// Inputs that wait for the campaign to confirm them. Each stays on disk until
// its finding is, so no kill loses one.
#pragma once

#include "support/Support.h"

namespace miscount {

/// The claim of an input that its worker did not survive.
constexpr StringRef WorkerEnded = "a worker ended";

/// The name that libFuzzer gives an input.
std::string inputName(StringRef Bytes);

/// \p Claim is the signature that \p Bytes gave, or why they are suspect.
Error addPending(StringRef Folder, StringRef Claim, StringRef Bytes,
                 bool IsNotice = false);
/// Whether addPending() gave \p Path its name. Nothing else is ours to move.
bool isPendingName(StringRef Path);
bool isPendingNotice(StringRef Path);

std::string claimOf(StringRef PendingPath);
/// A long signature is cut to fit a file's name.
bool claims(StringRef Claim, StringRef Signature);

/// Makes pending what a worker in \p WorkerFolder was running when it ended.
/// Returns that input's name, or nothing if it ended between two.
Expected<std::string> addLastInput(StringRef Folder, StringRef WorkerFolder,
                                   StringRef Claim);

/// So many are kept of the inputs that met one known bug, to audit its label.
constexpr unsigned InputsForKnownBug = 3;

/// \p Bug is an entry's name or a signature.
std::string folderOfKnownInputs(StringRef Folder, StringRef Bug);

/// Where in \p Folder to keep \p Bytes for \p Bug; empty if it has enough.
std::string pathForKnownInput(StringRef Folder, StringRef Bug, StringRef Bytes);

} // namespace miscount

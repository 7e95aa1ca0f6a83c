// People pass findings around, so running one must not load code, start a
// program or touch a file outside its folder.
#pragma once

#include "cases/Case.h"

namespace miscount {

/// The first part of \p C that is not known to be harmless, such as "the option
/// '-load=x.so'". Empty if there is none.
std::string firstUnvettedPart(const Case &C);

/// Whether a pass of this name, without parameters, is known to be harmless.
bool isVettedPass(StringRef Name);

/// The error for a stored case in \p Folder that has such a \p Part.
Error needsTrust(const Twine &Folder, const Twine &Part);

/// Whether \p Problem holds such an error.
bool isForLackOfTrust(Error &Problem);

} // namespace miscount

// The LLVM that ci/build-fixed makes: the linked one, with the known bugs'
// fixes. It is another copy of miscount, in a folder with LLVM's tools.
#pragma once

#include "harness/Harness.h"

namespace miscount {

/// Whether \p LLVM is the one in this program, and not in another miscount.
bool isThisBuild(const Harness &LLVM);

/// The known bugs whose fixes were built into \p LLVM.
std::vector<std::string> fixesIn(const Harness &LLVM);

/// Whether this very program is the fixed copy.
bool isFixedProgram();

/// Whether `--llvm` \p Name asks for the fixed LLVM.
bool meansFixed(StringRef Name);

/// The path of the fixed copy. One that is older than this program is refused,
/// as it would judge by other oracles.
Expected<std::string> findFixedProgram();

Expected<std::unique_ptr<Harness>> openFixed();

} // namespace miscount

#pragma once

#include "cli/bisect/Releases.h"

namespace miscount {

/// Decides by the failure's lit test those of \p Trials whose tools do not show
/// what the oracle needs. The test is written anew from the case at \p Path, as
/// a stored one could run anything.
void decideByLitTest(std::vector<Trial> &Trials, const std::string &Path,
                     const Options &O, StringRef Signature);

} // namespace miscount

#pragma once

#include "formats/ir/IRText.h"
#include "oracles/Finding.h"

namespace miscount {

/// Where a function is defined. Without debug info, all is empty or zero.
struct SourcePlace {
  std::string Directory, File;
  unsigned Line = 0;
};

SourcePlace sourcePlaceOf(const ir::Module &M, StringRef Symbol);
/// That of the function which \p Found is in.
SourcePlace sourcePlaceOf(const Finding &Found);

} // namespace miscount

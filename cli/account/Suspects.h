// Where in LLVM's source to look for the cause of a finding.
#pragma once

#include "cli/account/Stack.h"
#include "oracles/Finding.h"

namespace miscount {

struct SourceLine {
  /// From the root of llvm-project; empty if the place is not known.
  std::string File;
  unsigned Line = 0;
};

/// The functions of LLVM that the stack and the rule point to.
std::vector<StringRef> suspectsOf(const Finding &Found, const Stack &Death);

/// The failed assertion, or else the start of the first suspect or of the pass
/// at fault. It is not known unless the source of \p LLVM is at hand.
SourceLine placeInSource(const Finding &Found, const Stack &Death,
                         const Harness &LLVM);

} // namespace miscount

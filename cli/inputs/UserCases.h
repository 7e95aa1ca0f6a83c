#pragma once

#include "harness/Session.h"

namespace miscount {

/// Whether \p C inserts probes into code that has been inlined. No build does
/// that, and LLVM gives such probes no descriptor and no inline context.
bool probesInlinedCode(const Case &C, Session &S);
constexpr StringRef ProbesComeTooLate =
    "it has inlined code but no probes, and probes must be inserted before "
    "inlining; make the IR with -fpseudo-probe-for-profiling or with -Xclang "
    "-disable-llvm-passes";

/// Makes a case of \p Given for \p Wanted, or else for each target that
/// applies, with that target's usual passes and options filled in.
Expected<std::vector<Case>>
casesForUserFile(const Case &Given, std::optional<Target> Wanted, Session &S);

} // namespace miscount

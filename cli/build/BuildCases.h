// The cases that stand for what a compile command asks of LLVM.
#pragma once

#include "cli/build/BuildPlan.h"

namespace miscount {

/// The start of \p Frontend's pipeline, as \p LLVM itself prints it. Empty if
/// that pipeline has no loader.
std::string passesBeforeLoader(const FrontendJob &Frontend,
                               const Harness &LLVM);

/// Why the job of \p Work gives LLVM nothing that we check; else empty.
StringRef whyIdle(const Unit &Work, const Options &O);

/// Runs clang for \p Work. The loader's case, if there is one, comes first.
Expected<Input> casesOf(const Unit &Work, const Options &O, Harness &LLVM);

/// The passes that the linker runs on Unit::Linked.
Expected<Case> caseAfterLink(const Unit &Work, const Options &O, Harness &LLVM);

} // namespace miscount

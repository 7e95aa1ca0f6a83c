#pragma once

#include "verdicts/known/FailureScope.h"

namespace miscount {

/// A property of the input that a known bug needs. It keeps a broad signature
/// from hiding other bugs, and lets fuzzing avoid hangs and memory errors.
using KnownShape = bool (*)(const FailureScope &);

/// Null for an unknown name.
KnownShape findKnownShape(StringRef Name);

/// Whether the normal edges from an invoke lead into a loop with no other exit.
bool hasInvokeLoop(const ir::Function &F);

/// Whether the code that \p F can reach has invokes, but no call.
bool callsOnlyByInvoke(const ir::Function &F);

/// Whether the context \p Name goes through one call site twice.
bool isRecursiveContext(StringRef Name);

} // namespace miscount

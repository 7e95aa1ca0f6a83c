// How far a case's profile gets. The loaders pass over what they cannot use
// without a word, and then every invariant about their counts is trivially
// true.
#pragma once

#include "harness/Session.h"

namespace miscount {

struct LoaderReach {
  /// False if no loader reads a profile in this case. All else is then empty.
  bool HasLoader = false;
  /// The functions that have a body, those of them that the profile has samples
  /// of, and those whose counts or weights a loader changed.
  unsigned Defined = 0, Matched = 0, Annotated = 0;
  /// Only MIR loaders run, and they find their functions in a profile that is
  /// not flow-sensitive. That they change nothing is then the thing to check.
  bool MustLeaveAlone = false;
  /// Why nothing was annotated; empty if something was, or must not be.
  std::string Cause;

  struct Function {
    std::string Symbol, ProfileName;
    /// Why it was not annotated; empty if it was.
    StringRef Obstacle;
  };
  /// Those that are matched.
  std::vector<Function> Functions;

  /// Whether a loader ran, and a good result says nothing about it.
  bool isIdle() const { return !Cause.empty(); }
};

/// Shares the runs of the case's target, and may add one of the loader alone.
LoaderReach measureLoaderReach(const Case &C, Session &S);

/// Why miscount cannot read the profile of \p C although LLVM can; else empty.
std::string whyProfileIsUnread(const Case &C, Session &S);

} // namespace miscount

// Which LLVMs show a failure.
#pragma once

#include "cli/Commands.h"

namespace miscount {

/// What one LLVM made of an input.
struct Trial {
  /// As --llvm takes it.
  std::string Name;
  std::string Version;
  /// Why it cannot run the input; empty if it can.
  std::string Problem;
  bool HasAssertions = false;
  /// Each violated signature, and each oracle that applied.
  std::vector<std::string> Bugs, Notices, Applied;

  enum StateKind { Fails, Passes, CannotTell };
  StateKind stateOf(StringRef Signature) const;
  /// Such as "fails", or "cannot run it: " and why.
  std::string describe(StringRef Signature) const;

  template <typename Archive> void fields(Archive &A) {
    A(Name, Version, Problem, HasAssertions, Bugs, Notices, Applied);
  }
};

/// Checks the input at \p Path on each of \p LLVMs, or if there are none on
/// every installed release. With a \p Signature, only its oracle runs.
std::vector<Trial> tryOnReleases(const std::string &Path, const Options &O,
                                 std::vector<std::string> LLVMs,
                                 StringRef Signature);

/// Where a failure appears and disappears, among the LLVMs that can tell.
struct History {
  std::vector<std::string> Failing, Passing, NewIn, FixedIn;

  History(ArrayRef<Trial> Trials, StringRef Signature);
  /// Such as "new in 14, fixed in 17".
  std::string text() const;
};

} // namespace miscount

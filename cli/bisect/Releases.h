// Which LLVMs show a failure.
#pragma once

#include "cli/Commands.h"
#include "verdicts/Replay.h"

namespace miscount {

/// What one LLVM made of an input.
struct Trial {
  /// As --llvm takes it.
  std::string Name;
  std::string Version;
  /// Why it cannot run the input; empty if it can.
  std::string Problem;
  Replay::StateKind State = Replay::CannotTell;
  /// Why it cannot tell, though it runs the input.
  std::string Reason;
  /// The signatures that it gave.
  std::vector<std::string> Bugs, Notices;
  /// It failed in some runs and not in others.
  bool IsErratic = false;
  /// It failed by a known bug that only a sanitizer is sure to show.
  bool IsMemoryError = false;
  /// The oracle cannot apply with the tools in ToolFolder, and whether the lit
  /// test has decided in its place.
  bool IsUnwatched = false, IsByLitTest = false;
  std::string ToolFolder;

  /// Such as "fails", or "cannot run it: " and why.
  std::string describe() const;

  template <typename Archive> void fields(Archive &A) {
    A(Name, Version, Problem, State, Reason, Bugs, Notices, IsErratic,
      IsMemoryError, IsUnwatched, IsByLitTest, ToolFolder);
  }
};

/// Looks for \p Signature in the input at \p Path on each of \p LLVMs, or if
/// there are none on every installed release. Without a signature, any bug is a
/// failure.
std::vector<Trial> tryOnReleases(const std::string &Path, const Options &O,
                                 std::vector<std::string> LLVMs,
                                 StringRef Signature);

/// Where a failure appears and disappears, among the LLVMs that can tell.
struct History {
  std::vector<std::string> Failing, Passing, Undecided, NewIn, FixedIn;
  /// Such as "new in 14". Empty unless the failure comes and goes at most once,
  /// and no release that might have made the change was left out.
  std::vector<std::string> SureSteps;

  explicit History(ArrayRef<Trial> Trials);
  /// Such as "new in 19; shows in 19 and 22; not in 18; cannot tell for 11".
  std::string text() const;
};

} // namespace miscount

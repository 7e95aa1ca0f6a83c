// The oracles that cannot apply on an LLVM, as it has no runner or lacks a
// part.
#pragma once

#include "verdicts/Ledger.h"

namespace miscount {

class SwitchedOff {
public:
  SwitchedOff(const Harness &LLVM, ArrayRef<Target> Targets);

  bool covers(Topic Kind) const;
  /// A run may not pass if our own trouble has switched off an oracle that it
  /// would have run. \p Only is as in OracleSettings.
  void addDemands(ArrayRef<std::string> Only, Ledger &Checks) const;
  /// Sets "runner" and "cannot_apply", and returns the same as text.
  std::string describe(json::Object &Fields) const;

private:
  struct Loss {
    std::vector<StringRef> Oracles;
    /// Empty if they cannot apply at all.
    StringRef Scope;
    std::string Why;
    /// No installed release can do better, so it fails no run.
    bool IsExpected = false;

    /// What follows "cannot apply".
    std::string text() const;
  };

  std::vector<Loss> Losses;
  bool HasRunner, IsOurTrouble;
};

} // namespace miscount

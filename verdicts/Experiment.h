// Tries the findings of one case on another LLVM.
#pragma once

#include "oracles/Oracle.h"

namespace miscount {

class Experiment {
public:
  enum Result : uint8_t {
    /// The same wrong value at the same place.
    Same,
    /// The same rule fails in that function, with another value.
    Different,
    Absent,
    CannotTell,
  };

  /// \p Own gave the findings. All must outlive this.
  Experiment(Harness &Own, Harness &Other, const Case &C,
             const OracleSettings &Settings);

  /// Runs the whole case. A failure that comes and goes gets \p Tries runs.
  /// With \p InFull, what the message leaves out has to be the same too.
  Result onWholeCase(const Finding &Found, unsigned Tries = 1,
                     bool InFull = false);
  /// As that, in full. If the two part ways before the pass at fault, the other
  /// LLVM is given what that pass was given.
  Result onSameInput(const Finding &Found, unsigned Tries = 1);
  /// Whether the run that went wrong ends alike on both. This is much cheaper
  /// than judging it, but blind to what the output does not show.
  /// \p Earlier may hold the own LLVM's run, which saves repeating it.
  bool hasSameOutput(const Finding &Found, const Session *Earlier);
  /// Whether the other LLVM has been tried, and cannot run the case.
  bool isRefused() const {
    return llvm::any_of(Evaluations,
                        [](const auto &Each) { return !Each.second; });
  }

private:
  /// Without plugins, and without the options that only the own LLVM has.
  FlagList flagsForOther(FlagList Flags) const;
  /// With a pass that does nothing in place of each that a plugin brings.
  std::string passesForOther(StringRef Passes, const FlagList &Flags);
  bool agreeInFull(const Finding &Found, const Finding &Other);
  Result lookUp(const Finding &Found, const Evaluation &Eval, bool InFull);
  Result withPassAlone(const Finding &Found);
  const Evaluation *evaluationFor(const Finding &Found);

  Session OwnRuns, OtherRuns;
  Case C;
  OracleSettings Settings;
  /// By oracle; absent if the other LLVM cannot run the case.
  std::map<std::string, std::optional<Evaluation>> Evaluations;
};

} // namespace miscount

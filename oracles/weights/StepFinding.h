// How the oracles word what a pass got wrong, and show it in a lit test.
#pragma once

#include "oracles/Rule.h"
#include "oracles/weights/PassSteps.h"

namespace miscount {

/// What is wrong in a step's result.
struct WrongValue {
  const ir::Function *Function = nullptr;
  /// Null if it is about the function as a whole.
  const WeightSite *Site = nullptr;
  /// What tells this from the pass's other faults, without names or numbers.
  std::string Detail;
  std::string Where, Expected, Actual, Proof;
  /// FileCheck lines for the pass's result.
  std::vector<std::string> Checks;
  std::vector<uint64_t> RightValues, WrongValues;
  /// Other sites are wrong with it, or in its place.
  bool IsShared = false;
  /// It differs from a run with large weights, which may be the one at fault.
  bool HasLargeTwin = false;
};

/// Fills in all that goes by \p Site alone, whose weights are wrong.
WrongValue wrongWeightsAt(const Step &Judged, const WeightSite &Site);

/// Lines that match \p Site, and then bind its !prof, if any, to [[PROF]].
std::vector<std::string> checksUpTo(const WeightSite &Site);

class StepReporter {
public:
  StepReporter(const PassSteps &All, Verdict &Result)
      : All(All), Result(Result) {}

  /// Reports a bug if real runs give the weights that the pass was given, and
  /// else a fault that is \p Unproven.
  void bug(const Rule &Broken, const Rule &Unproven, Step &Judged,
           const WrongValue &Wrong);
  void unproven(const Rule &Broken, const Rule &Unproven, Step &Judged,
                const WrongValue &Wrong, StringRef Why);
  /// For a fault that needs no runs to be one.
  void provenBug(const Rule &Broken, Step &Judged, const WrongValue &Wrong);
  /// \p Why says what keeps it from being a bug.
  void notice(const Rule &Broken, Step &Judged, const WrongValue &Wrong,
              StringRef Why);

private:
  Finding findingOf(const Rule &Broken, Step &Judged, const WrongValue &Wrong,
                    StringRef WhyNotice = "") const;

  const PassSteps &All;
  Verdict &Result;
};

/// An unproven finding with the signature that a proof would give it.
Finding asIfProved(Finding Found);

std::string percentText(double Share);

} // namespace miscount

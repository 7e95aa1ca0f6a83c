// The mixtures of a step's runs that give the profile of its input. A new
// weight is wrong if none of them gives it.
#pragma once

#include "oracles/weights/LinearProgram.h"
#include "oracles/weights/Step.h"
#include "support/Random.h"

namespace miscount {

class Mixtures {
public:
  /// Both must outlive this.
  Mixtures(const Side &Before, const StepRuns &Runs);

  /// Why no mixture was found; empty if one was. The rest needs one.
  StringRef whyUnreal() const { return WhyUnreal; }
  /// The counts before and after the pass, in the mixture that was found.
  ArrayRef<double> givenCounts() const { return Given; }
  ArrayRef<double> exampleCounts() const { return Example; }
  /// How often that mixture enters the most entered function.
  double entries() const { return Entries; }
  /// How often each run is repeated in some other mixture, which has the
  /// counts of the calls too.
  std::optional<std::vector<double>> anyOther(Random &Rng) const;

  /// Whether some mixture gives about the weights of \p Decision, which is in
  /// the pass's result. It does too if the solver cannot tell.
  bool allows(const WeightSite &Decision) const;
  /// The same, but for how the ways to one block share its runs.
  bool allowsByBlock(const WeightSite &Switch) const;
  /// The shares that \p Way has in the mixtures that reach \p Decision.
  std::optional<Range> sharesOf(const WeightSite &Decision, unsigned Way) const;
  /// The least part of the runs of \p Decisions that must go another way than
  /// their weights say.
  double leastMisplaced(ArrayRef<const WeightSite *> Decisions) const;

private:
  LinearSum sumOf(Event Counted, size_t Module) const;
  void requireProfile();
  /// The program with as many entries as the profile has.
  LinearProgram atScale() const;
  /// Returns by how much the runs of \p Decision miss its weights.
  LinearSum addMisses(const WeightSite &Decision, LinearProgram &Program) const;
  bool canAvoid(const LinearSum &Misses, const LinearProgram &Program) const;
  std::vector<double> repeatsIn(const LinearProgram::Solution &Found) const;

  const Side &Before;
  const StepRuns &Runs;
  /// A variable for each run comes first. Every row allows any multiple of a
  /// solution, and Scale says which multiple it is.
  LinearProgram Unscaled;
  LinearSum Scale;
  double Entries = 0;
  std::vector<double> Given, Example;
  std::string WhyUnreal;
};

} // namespace miscount

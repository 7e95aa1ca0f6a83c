// Tells new findings from known ones. A finding is known by experiment: a fix
// cures it, or the baseline has it too. Its shape only gives it a name.
#pragma once

#include "verdicts/Experiment.h"
#include "verdicts/Label.h"
#include "verdicts/known/KnownBugs.h"
#include "verdicts/known/Retirement.h"

namespace miscount {

struct LabelSettings {
  /// As --llvm takes it; empty for the nearest stock release.
  std::string Baseline;
  std::vector<std::string> KnownFolders;
  bool UsesKnownBugs = true;
  /// Generated functions have no lasting names, so a finding in KnownFolders
  /// then stands for its signature.
  bool IsForGeneratedCases = false;
};

class Labeller {
public:
  /// \p LLVM must outlive the labeller.
  static Expected<std::unique_ptr<Labeller>> open(Harness &LLVM,
                                                  const LabelSettings &Given);

  /// Those that this LLVM may have, the user's first.
  std::vector<KnownBug> Bugs;

  /// Runs no experiment.
  Label byShape(const Finding &Found) const;
  /// Whether \p C runs on a change of the user's, as far as is known.
  bool isChanged(const Case &C) const;
  /// The LLVM under test with every fix; null if there is none.
  Harness *withFixes() { return LLVM.IsLinked ? fixed() : nullptr; }
  /// Null unless the user has named one.
  Harness *namedBaseline() {
    return Given.Baseline.empty() ? nullptr : baseline();
  }
  /// Builds the baseline's runner now, as a worker could not wait for that.
  void prepareBaseline() {
    if (!IsRelease)
      baseline();
  }

private:
  friend class CaseLabeller;
  Labeller(Harness &LLVM, LabelSettings Given)
      : LLVM(LLVM), Given(std::move(Given)) {}

  // These are opened when they are first needed, and null if they cannot be.
  Harness *baseline();
  Harness *fixed();
  Harness &linked();

  Harness &LLVM;
  LabelSettings Given;
  bool IsRelease = false;
  std::optional<std::unique_ptr<Harness>> Baseline, Fixed;
  std::unique_ptr<Harness> Linked;
  std::unique_ptr<Retirement> OnBaseline;
};

/// The findings of one case share their experiments.
class CaseLabeller {
public:
  /// All must outlive this. \p Earlier has the runs that gave the findings.
  CaseLabeller(Labeller &Labels, const Case &C, const OracleSettings &Settings,
               const Session *Earlier = nullptr)
      : Labels(Labels), C(C), Settings(Settings), Earlier(Earlier) {}

  /// The fixes cost as much as dozens of generated cases.
  Label label(const Finding &Found, bool TriesFixes = true);
  /// Whether the baseline that the user named could not run the case, and a
  /// finding has passed for that.
  bool isRefusedByOwnBaseline() const { return IsRefused; }

private:
  Harness &own() const;
  Experiment &on(Harness &Other);
  Experiment::Result tryBaseline(const Finding &Found, const KnownBug *Entry);
  Experiment::Result tryFixes(const Finding &Found, const KnownBug *Entry);
  bool mayDifferFromRelease(const Finding &Found);

  Labeller &Labels;
  const Case &C;
  const OracleSettings &Settings;
  const Session *Earlier;
  bool IsRefused = false;
  std::map<Harness *, Experiment> Experiments;
};

/// The label of \p Found if it is taken for \p Entry, which may be null.
Label labelAs(const Finding &Found, const KnownBug *Entry,
              Label::BasisKind Basis);

} // namespace miscount

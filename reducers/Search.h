#pragma once

#include "reducers/Reduction.h"
#include "support/Forks.h"

namespace miscount {

class Search;

struct SearchSettings {
  /// Zero stands for one on each core.
  unsigned Jobs = 0;
  std::function<bool()> ShouldStop = [] { return false; };
  /// Called after each verdict.
  std::function<void(const Search &)> OnProgress = [](const Search &) {};
  /// Called when a test could not tell, with the reason, or with none if
  /// miscount itself crashed in it. The candidate is then passed over.
  std::function<void(StringRef)> OnUndecided = [](StringRef) {};
};

/// The smallest case so far that passes a test, and the ways to a smaller one.
class Search {
public:
  /// Runs in a child process. It may fit the candidate's profile to its IR,
  /// given the case that the candidate was made from. An error means that it
  /// could not tell.
  using Test =
      std::function<Expected<bool>(const Case &Before, Case &Candidate)>;

  Search(Case Start, Test StillFails, SearchSettings Settings);

  const Case &best() const { return Best; }
  bool shouldStop() const { return Settings.ShouldStop(); }
  /// Makes \p Candidate the best if it passes, whatever its size.
  bool offer(Case Candidate);
  void goBackTo(Case Earlier) { Best = std::move(Earlier); }

  /// Tries large ranges of what \p Reduce offers, then ever smaller ones.
  bool run(Reduction Reduce, bool ExpectsMuch = true);
  /// Runs every reduction until none has any effect.
  void runToFixedPoint();

  /// The name of what is running, and the number of tests so far.
  StringRef Step;
  size_t Tested = 0;

private:
  void start(const Case &Candidate);
  bool finish(Case Candidate);
  bool sweep(Reduction Reduce, size_t Span);

  Case Best;
  Test StillFails;
  SearchSettings Settings;
  Forks Children;
  /// By hash. Reductions do not go back to a case that passed, so they end.
  std::map<uint64_t, bool> Verdicts;
};

/// Tells cases apart.
uint64_t hashOf(const Case &C);

} // namespace miscount

#pragma once

#include "reducers/Forks.h"
#include "reducers/Reduction.h"
#include <set>

namespace miscount {

class Search;

struct SearchSettings {
  /// Zero stands for one on each core.
  unsigned Jobs = 0;
  std::function<bool()> ShouldStop = [] { return false; };
  /// Called after each verdict.
  std::function<void(const Search &)> OnProgress = [](const Search &) {};
};

/// The smallest case so far that passes a test, and the ways to a smaller one.
class Search {
public:
  /// Runs in a child process. It may fit the candidate's profile to its IR,
  /// given the case that the candidate was made from.
  using Test = std::function<bool(const Case &Before, Case &Candidate)>;

  Search(Case Start, Test StillFails, SearchSettings Settings);

  const Case &best() const { return Best; }
  bool shouldStop() const { return Settings.ShouldStop(); }
  /// Runs the test, and changes nothing.
  bool passes(const Case &Candidate);
  /// Makes \p Candidate the best if it is new and passes, whatever its size.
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
  bool start(const Case &Candidate);
  bool finish(Case Candidate);
  bool sweep(Reduction Reduce, size_t Span);

  Case Best;
  Test StillFails;
  SearchSettings Settings;
  Forks Children;
  /// Hashes of the cases with a verdict. One that passed has been left behind.
  std::set<uint64_t> Judged;
};

/// Tells cases apart.
uint64_t hashOf(const Case &C);

} // namespace miscount

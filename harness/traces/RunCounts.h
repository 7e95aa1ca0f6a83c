// What executing a module's functions showed, as plain data.
#pragma once

#include "support/Support.h"

namespace miscount {

/// Which functions an Execute job runs. Each of its modules gets the same
/// inputs: the arguments of a root, and the results of opaque calls.
struct ExecutionPlan {
  /// The functions whose bodies run. A call of any other is opaque.
  std::vector<std::string> Bodies;
  /// Those of them that are entered from outside.
  std::vector<std::string> Roots;
  /// A root with more inputs than this gets a sample of them.
  uint32_t MostRuns = 0;
  /// A function that cannot be executed does not fail the job. It gets no runs,
  /// and neither do those that may call it.
  bool SkipsFunctions = false;
  /// Fills in RunCounts::Comparisons in place of the runs.
  bool ComparesResults = false;
  /// Otherwise only those with weights are, as each adds to the inputs to try.
  bool CountsAllSelects = false;

  template <typename Archive> void fields(Archive &A) {
    A(Bodies, Roots, MostRuns, SkipsFunctions, ComparesResults,
      CountsAllSelects);
  }
};

/// An event that is counted. Blocks are numbered as they are printed.
struct RunCounter {
  enum KindType : uint8_t {
    /// The block was entered.
    Entered,
    /// Its terminator went to the successor at Index.
    Way,
    /// Its select at Index took the first value. Only the selects with one
    /// condition are numbered.
    SelectTrue,
    /// Its indirect call at Index went to Callee.
    Target,
  };
  KindType Kind = Entered;
  std::string Function;
  uint32_t Block = 0, Index = 0;
  std::string Callee;

  template <typename Archive> void fields(Archive &A) {
    A(Kind, Function, Block, Index, Callee);
  }
};

struct CountedRun {
  /// A position in ExecutionPlan::Roots.
  uint32_t Root = 0;
  /// For each module, a count for each of its counters.
  std::vector<std::vector<uint32_t>> Counts;
  /// Each input that gives these counts makes poison in the first module, or
  /// may be undefined there.
  bool IsDoubtful = false;
  /// On each of those inputs, the first two modules have other results.
  bool Differs = false;

  template <typename Archive> void fields(Archive &A) {
    A(Root, Counts, IsDoubtful, Differs);
  }
};

/// The results of one root: what it returns, stores and calls. Only the inputs
/// count that are beyond doubt, and on which the first two modules agree.
struct ResultComparison {
  uint32_t Inputs = 0;
  /// A later module that has another result; zero if none has.
  uint32_t Module = 0;
  /// The input that shows it, and both results.
  std::string Input, Expected, Actual;

  template <typename Archive> void fields(Archive &A) {
    A(Inputs, Module, Input, Expected, Actual);
  }
};

struct RunCounts {
  /// For each module.
  std::vector<std::vector<RunCounter>> Counters;
  /// Runs with the same counts stand once.
  std::vector<CountedRun> Runs;
  /// Why other inputs may give other counts; empty if no input can.
  std::string WhySampled;
  /// For each root.
  std::vector<ResultComparison> Comparisons;
  /// For each root, why it was skipped; mostly empty.
  std::vector<std::string> WhySkipped;
  /// For each root, why the first module may have several right results.
  std::vector<std::string> WhyLoose;

  template <typename Archive> void fields(Archive &A) {
    A(Counters, Runs, WhySampled, Comparisons, WhySkipped, WhyLoose);
  }
};

} // namespace miscount

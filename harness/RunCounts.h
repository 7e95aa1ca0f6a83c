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

  template <typename Archive> void fields(Archive &A) {
    A(Bodies, Roots, MostRuns);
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

  template <typename Archive> void fields(Archive &A) { A(Root, Counts); }
};

struct RunCounts {
  /// For each module.
  std::vector<std::vector<RunCounter>> Counters;
  /// Runs with the same counts stand once.
  std::vector<CountedRun> Runs;
  /// Why other inputs may give other counts; empty if no input can.
  std::string WhySampled;

  template <typename Archive> void fields(Archive &A) {
    A(Counters, Runs, WhySampled);
  }
};

} // namespace miscount

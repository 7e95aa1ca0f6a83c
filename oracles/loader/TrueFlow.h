#pragma once

#include "oracles/Oracle.h"
#include "oracles/Rule.h"
#include "oracles/loader/flow/FlowSolver.h"

namespace miscount {

/// The one run that a function's block counts can have come from.
struct TrueFlow {
  FlowGraph Graph;
  PartialFlow Counts;
  /// How far LLVM's counts may be off: it takes the entry count from the head
  /// samples, and scales probe counts in single precision.
  uint64_t Slack = 0;
  /// The blocks that have a count before any edge is known.
  std::vector<bool> IsSampled;

  /// Absent if \p Blocks contradict each other or leave an edge open.
  static std::optional<TrueFlow> solve(FlowGraph Graph,
                                       std::vector<MaybeCount> Blocks,
                                       const Samples &FunctionSamples,
                                       bool Profi);
  uint64_t edge(unsigned From, unsigned To) const;
};

/// Both the IR and the MIR part check it.
extern const Rule StaleSamplesRule;

/// It is checked with and without a true flow.
extern const Rule EntryCountRule;

// The parts of true-counts.
void checkIRCounts(Subject &Subj, Verdict &Result);
/// For the functions of \p Loaded that \p Result has skipped.
void checkSampledEntryCounts(Subject &Subj, const Run &Loaded, Verdict &Result);
void checkUntouchedCounts(Subject &Subj, Verdict &Result);
void checkStalenessReport(Subject &Subj, Verdict &Result);
void checkMismatchMarks(Subject &Subj, Verdict &Result);
void checkMachineCounts(Subject &Subj, Verdict &Result);
void checkMachineFrequencies(Subject &Subj, Verdict &Result);

} // namespace miscount

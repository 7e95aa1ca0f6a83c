// The steps of the target `training`: optimise, compile, run, and make the
// profile. A function that returns a Run gives the first that did not finish.
#pragma once

#include "harness/Session.h"
#include "harness/training/TracedBinary.h"

namespace miscount {

/// The module with its discriminators or probes, and no optimisation.
const Run &runMarking(const Case &C, Session &S);
/// The case's other passes, on \p Marked.
Job optimisingJob(const Case &C, StringRef Marked);
const Run &runOptimising(const Case &C, Session &S);
/// Gives the object file.
const Run &runTrainingCompile(const Case &C, Session &S);

/// \p Compiled has given an object file.
const TracedBinary &traceOf(const Run &Compiled, Session &S,
                            bool ReversesSections = false);

Job profilingJob(const TracedBinary &Traced, const SampleStyle &Style = {});

/// Ends with llvm-profgen, or with llc if the program cannot be run.
const Run &runTraining(const Case &C, Session &S);

/// How often each block of a module runs, as its code is without optimisation.
struct BlockCounts {
  /// Why there are none; mostly empty.
  std::string Problem;
  llvm::StringMap<std::vector<uint64_t>> OfFunction;
  EmulatedRun Run;
};

const BlockCounts &countBlocks(const ir::Module &M, Session &S);

} // namespace miscount

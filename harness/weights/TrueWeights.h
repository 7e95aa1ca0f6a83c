// Gives a program the weights of real runs.
#pragma once

#include "harness/Harness.h"
#include "harness/weights/SiteCounts.h"

namespace miscount {

/// The node that a profiler would put on \p Site; empty if it never ran.
std::string trueNodeOf(const ir::WeightSite &Site, const SiteCounts &Index,
                       ArrayRef<double> Counts,
                       WeightRecipe::FormKind Form = WeightRecipe::Counts);

/// How often each run is repeated.
std::vector<double> mixtureOf(const RunCounts &Executed,
                              const WeightRecipe &Recipe);

/// \p M with \p Counts on each function that has counters.
std::string withWeights(const ir::Module &M, const SiteCounts &Index,
                        ArrayRef<double> Counts, const WeightRecipe &Recipe);

/// Executes the module of \p C, which LLVM has printed, and puts the counts in
/// it or in a sample profile. A program that cannot be executed gets none.
void trainWeights(Case &C, const WeightRecipe &Recipe, Harness &LLVM);

} // namespace miscount

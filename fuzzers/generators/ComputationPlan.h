// What is chosen before a computation's code: its passes and its weights.
#pragma once

#include "cases/computation/Computation.h"
#include "support/Random.h"

namespace miscount {

/// Sets the passes and options of \p Program. Returns the statements that set
/// those passes off, each as often as it should be picked.
std::vector<Statement::Kind> choosePasses(Computation &Program, Random &Rng);

Statement::IdiomForm idiomFor(StringRef Pipeline, Random &Rng);
WeightRecipe chooseWeights(StringRef Pipeline, Random &Rng);

} // namespace miscount

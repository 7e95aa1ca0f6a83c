#pragma once

#include "cases/program/ProgramStyle.h"
#include "support/Random.h"

namespace miscount {

/// A fresh model for \p T.
Model generate(Target T, Random &Rng);

Program generateProgram(const ProgramStyle &Style, Random &Rng);
Node generateLinkedProgram(const ProgramStyle &Style, Random &Rng);
Node generateProfileFile(Random &Rng);
Node generateKernel(Random &Rng);
Node generateComputation(Random &Rng);
Node generateBranching(Random &Rng);
Node generateTrainedProgram(Random &Rng);

} // namespace miscount

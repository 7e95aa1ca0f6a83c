#pragma once

#include "cases/program/Program.h"
#include "support/Random.h"

namespace miscount {

/// A fresh model for \p T.
Model generate(Target T, Random &Rng);

Program generateProgram(Target T, Random &Rng);
Node generateLinkedProgram(Random &Rng);
Node generateProfileFile(Random &Rng);
Node generateKernel(Random &Rng);

} // namespace miscount

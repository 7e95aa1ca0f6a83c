#pragma once

#include "cases/program/Program.h"
#include "support/Random.h"

namespace miscount {

/// A fresh model for \p T.
Model generate(Target T, Random &Dice);

Program generateProgram(Target T, Random &Dice);
Node generateLinkedProgram(Random &Dice);
Node generateProfileFile(Random &Dice);
Node generateKernel(Random &Dice);

} // namespace miscount

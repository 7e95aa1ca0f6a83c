// Edits that change what a function does.
#pragma once

#include "formats/ir/WeightSites.h"
#include "fuzzers/seeds/SeedRecipe.h"

namespace miscount {

/// Few of the results are invalid, and LLVM refuses those.
void editCode(SeedEdit::Kind What, const ir::Module &M, const ir::Function &F,
              Random &Rng, ir::ProfileEdit &Change);

} // namespace miscount

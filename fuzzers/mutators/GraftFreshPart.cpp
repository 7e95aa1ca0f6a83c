#include "fuzzers/Mutator.h"
#include "fuzzers/generators/Generator.h"

namespace miscount {

/// The only way in which a model gains a field that it lacks.
bool graftFreshPart(Model &M, Random &Rng) {
  return graft(M, generate(M.Kind, Rng), Rng);
}

} // namespace miscount

#include "fuzzers/generators/Generator.h"
#include "cases/TargetDefinition.h"

namespace miscount {

Model generate(Target T, Random &Rng) {
  return {T, definitionOf(T).Generate(Rng)};
}

} // namespace miscount

#include "fuzzers/Mutator.h"

namespace miscount {

bool changeNumber(Model &M, Random &Rng) {
  std::optional<NodePlace> Place = pickNode(M.Root, Rng);
  if (!Place || Place->node().IsRecord)
    return false;
  uint64_t &Value = Place->node().Value;
  Value = Rng.pick<uint64_t>({Value + 1, Value - 1, Value * 2, Value / 2,
                              Rng.below(16), Rng.below(256), Rng.boundary()});
  return true;
}

} // namespace miscount

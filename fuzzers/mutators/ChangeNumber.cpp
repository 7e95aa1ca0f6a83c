#include "fuzzers/Mutator.h"

namespace miscount {

bool changeNumber(Model &M, Random &Dice) {
  std::optional<NodePlace> Place = pickNode(M.Root, Dice);
  if (!Place || Place->node().IsRecord)
    return false;
  uint64_t &Value = Place->node().Value;
  Value =
      Dice.pick<uint64_t>({Value + 1, Value - 1, Value * 2, Value / 2,
                           Dice.below(16), Dice.below(256), Dice.boundary()});
  return true;
}

} // namespace miscount

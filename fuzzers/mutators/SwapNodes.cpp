#include "fuzzers/Mutator.h"

namespace miscount {

bool swapNodes(Model &M, Random &Dice) {
  std::optional<NodePlace> Place = pickNode(M.Root, Dice);
  if (!Place)
    return false;
  Node &Other = Dice.element(Place->Parent->Children);
  if (&Other == &Place->node() || Other.Tag != Place->node().Tag)
    return false;
  std::swap(Other, Place->node());
  return true;
}

} // namespace miscount

#include "fuzzers/Mutator.h"

namespace miscount {

bool swapNodes(Model &M, Random &Rng) {
  std::optional<NodePlace> Place = pickNode(M.Root, Rng);
  if (!Place)
    return false;
  Node &Other = Rng.element(Place->Parent->Children);
  if (&Other == &Place->node() || Other.Tag != Place->node().Tag)
    return false;
  std::swap(Other, Place->node());
  return true;
}

} // namespace miscount

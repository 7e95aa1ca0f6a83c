#include "fuzzers/Mutator.h"

namespace miscount {

bool repeatNode(Model &M, Random &Rng) {
  std::optional<NodePlace> Place = pickNode(M.Root, Rng);
  if (!Place || !Place->node().IsRecord)
    return false;
  std::vector<Node> &Siblings = Place->Parent->Children;
  Siblings.insert(Siblings.begin() + Place->Index, Node(Place->node()));
  return true;
}

} // namespace miscount

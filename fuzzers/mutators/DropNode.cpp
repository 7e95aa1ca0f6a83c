#include "fuzzers/Mutator.h"

namespace miscount {

bool dropNode(Model &M, Random &Rng) {
  std::optional<NodePlace> Place = pickNode(M.Root, Rng);
  if (Place)
    Place->Parent->Children.erase(Place->Parent->Children.begin() +
                                  Place->Index);
  return Place.has_value();
}

} // namespace miscount

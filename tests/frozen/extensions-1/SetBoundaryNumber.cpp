// A user's mutator, written against version 1 of its one header. This file must
// keep compiling as it is.
#include "fuzzers/Mutator.h"

namespace miscount {

bool setBoundaryNumber(Model &M, Random &Dice) {
  if (!llvm::is_contained(AllTargets, M.Kind) || M.Kind == Target::ProfileIO ||
      encode(M).size() > MaxModelBytes / 2)
    return false;
  std::optional<NodePlace> Place = pickNode(M.Root, Dice);
  if (!Place || Place->node().IsRecord)
    return false;
  Random Salted(Dice.next() ^ llvm::xxh3_64bits(Place->Path),
                cat(nameOf(M.Kind), "/", Place->Index));
  Node &Number = Place->node();
  uint64_t OldValue = Number.Value;
  Number.Value = Salted.boundary();
  return Number.Value != OldValue;
}

} // namespace miscount

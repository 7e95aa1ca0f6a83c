// Drops nested profiles, at any depth.
#include "reducers/Reduction.h"

namespace miscount {

static void dropBelow(Samples &S, Picker &Pick) {
  // Those inside come first, so the search tries the outermost first.
  for (auto &[At, Callees] : S.Inlinees)
    for (auto &[Callee, Nested] : Callees)
      dropBelow(Nested, Pick);
  for (auto &[At, Callees] : S.Inlinees)
    erasePicked(Callees, Pick);
}

void dropInlinees(Case &C, Picker &Pick) {
  changeProfile(C, [&](Profile &P) {
    for (Samples &S : P.Functions)
      dropBelow(S, Pick);
  });
}

} // namespace miscount

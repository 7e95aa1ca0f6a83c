// Makes counts small and round.
#include "reducers/Reduction.h"

namespace miscount {

static void forEachCount(Profile &P,
                         llvm::function_ref<void(uint64_t &)> Visit) {
  P.forEach([&](Samples &S) {
    Visit(S.Total);
    Visit(S.Head);
    for (auto &[At, Line] : S.Body) {
      Visit(Line.Count);
      for (auto &[Callee, Count] : Line.Targets)
        Visit(Count);
    }
  });
}

/// \p Count with only its first digit.
static uint64_t rounded(uint64_t Count) {
  return Count < 10 ? Count : rounded(Count / 10) * 10;
}

void roundCounts(Case &C, Picker &Pick) {
  changeProfile(C, [&](Profile &P) {
    uint64_t Largest = 0;
    // Equal counts are often one and the same flow, and so change together.
    forEachCount(P, [&](uint64_t &Count) {
      Largest = std::max(Largest, Count);
      if (Count != rounded(Count) && Pick(cat(Count)))
        Count = rounded(Count);
    });
    uint64_t Divisor = 1;
    for (uint64_t Step = 100; Step <= Largest / 100; Step *= 100)
      Divisor = Pick() ? Step : Divisor;
    forEachCount(P, [&](uint64_t &Count) { Count /= Divisor; });
  });
}

} // namespace miscount

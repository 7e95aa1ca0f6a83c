// Drops a profile's lines, call targets, attributes and checksums.
#include "reducers/Reduction.h"

namespace miscount {

void dropRecords(Case &C, Picker &Pick) {
  changeProfile(C, [&](Profile &P) {
    P.forEach([&](Samples &S) {
      // LLVM wants a checksum on every function or on none.
      if (S.Checksum && Pick("checksums"))
        S.Checksum = 0;
      if (S.Attributes && Pick())
        S.Attributes = 0;
      for (auto &[At, Line] : S.Body)
        erasePicked(Line.Targets, Pick);
    });
    P.forEach([&](Samples &S) { erasePicked(S.Body, Pick); });
  });
}

} // namespace miscount

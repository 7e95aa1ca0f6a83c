// A user's reduction, written against version 1 of its one header. This file
// must keep compiling as it is.
#include "reducers/Reduction.h"

namespace miscount {

void dropCallTargets(Case &C, Picker &Pick) {
  if (C.Kind == Target::AMDGPUSched || isBinaryProfile(C.Profile) ||
      StringRef(C.Profile).contains(cat(" ", UnknownNamePrefix)))
    return;
  changeProfile(C, [&](Profile &Counts) {
    Counts.forEach([&](Samples &Function) {
      for (std::pair<const Site, Record> &Entry : Function.Body)
        erasePicked(Entry.second.Targets, Pick);
    });
  });
}

} // namespace miscount

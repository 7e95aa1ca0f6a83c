// Drops the whole profile of functions or contexts.
#include "reducers/Reduction.h"

namespace miscount {

void dropProfiles(Case &C, Picker &Pick) {
  changeProfile(C, [&](Profile &P) { erasePicked(P.Functions, Pick); });
}

} // namespace miscount

// Drops modules of a thin link.
#include "reducers/Reduction.h"

namespace miscount {

void dropModules(Case &C, Picker &Pick) {
  std::vector<std::string> Kept = C.Modules;
  if (Kept.size() > 1)
    erasePicked(Kept, Pick);
  if (!Kept.empty())
    C.Modules = std::move(Kept);
}

} // namespace miscount

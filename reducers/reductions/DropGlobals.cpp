// Drops global variables and aliases.
#include "reducers/IRChange.h"

namespace miscount {

using namespace ir;

void dropGlobals(Case &C, Picker &Pick) {
  changeModules(C, [&](Change &Edits) {
    for (const Global &G : Edits.M.Globals)
      if (Pick()) {
        Edits.forgetGlobal(G.Symbol);
        Edits.replace(G.Text, "");
      }
  });
}

} // namespace miscount

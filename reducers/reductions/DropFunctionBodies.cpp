// Turns definitions into declarations.
#include "reducers/IRChange.h"

namespace miscount {

using namespace ir;

void dropFunctionBodies(Case &C, Picker &Pick) {
  changeFunctions(C, [&](const Function &F, Change &Edits) {
    if (Pick())
      Edits.replace(F.Text, declarationOf(F));
  });
}

} // namespace miscount

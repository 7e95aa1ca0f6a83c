// Drops global variables and aliases.
#include "reducers/IRChange.h"

namespace miscount {

using namespace ir;

void dropGlobals(Case &C, Picker &Pick) {
  changeModules(C, [&](Change &Edits) {
    for (StringRef Line : llvm::split(Edits.M.Text, '\n'))
      if (StringRef Rest = Line; Rest.consume_front("@") && Pick()) {
        Edits.forgetGlobal(span(Line, takeName(Rest)));
        Edits.replace(Line, "");
      }
  });
}

} // namespace miscount

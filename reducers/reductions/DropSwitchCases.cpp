// Drops cases of switches, with the weights that no longer fit.
#include "reducers/IRChange.h"

namespace miscount {

using namespace ir;

void dropSwitchCases(Case &C, Picker &Pick) {
  changeFunctions(C, [&](const Function &F, Change &Edits) {
    for (const Block &B : F.Blocks) {
      const Instruction &Switch = B.terminator();
      if (Switch.Opcode != "switch")
        continue;
      bool Dropped = false;
      for (StringRef Line : llvm::drop_begin(llvm::split(Switch.Text, '\n')))
        if (Line.contains(", label %") && Pick()) {
          Edits.replace(Line, "");
          Dropped = true;
        }
      if (Dropped)
        Edits.replace(Switch.Text.rsplit(']').second, locationSuffix(Switch));
    }
  });
}

} // namespace miscount

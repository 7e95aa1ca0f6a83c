// Drops instructions other than terminators.
#include "reducers/IRChange.h"

namespace miscount {

using namespace ir;

void dropInstructions(Case &C, Picker &Pick) {
  changeFunctions(C, [&](const Function &F, Change &Edits) {
    for (const Block &B : F.Blocks)
      for (const Instruction &I : llvm::drop_end(B.Instructions))
        if (I.Opcode != "landingpad" && Pick())
          Edits.erase(F, I);
  });
}

} // namespace miscount

// Drops functions, with the calls to them.
#include "reducers/IRChange.h"
#include "llvm/ADT/StringSet.h"

namespace miscount {

using namespace ir;

static void dropFrom(Change &Edits, Picker &Pick) {
  const Module &M = Edits.M;
  // An invoke ends its block, so it cannot just go.
  llvm::StringSet<> Invoked, Dropped;
  for (const Function &F : M.Functions)
    for (const Block &B : F.Blocks)
      if (B.terminator().Opcode == "invoke")
        Invoked.insert(B.terminator().Callee);
  for (const Function &F : M.Functions)
    if (!Invoked.contains(F.Name) && Pick())
      Dropped.insert(F.Name);

  for (const Function &F : M.Functions) {
    if (Dropped.contains(F.Name)) {
      Edits.forgetGlobal(F.Symbol);
      Edits.replace(F.Text, "");
      continue;
    }
    for (const Block &B : F.Blocks)
      for (const Instruction &I : B.Instructions)
        if (Dropped.contains(I.Callee))
          Edits.erase(F, I);
  }
}

void dropFunctions(Case &C, Picker &Pick) {
  changeModules(C, [&](Change &Edits) { dropFrom(Edits, Pick); });
}

} // namespace miscount

// Turns definitions into declarations.
#include "reducers/IRChange.h"

namespace miscount {

using namespace ir;

void dropFunctionBodies(Case &C, Picker &Pick) {
  static constexpr StringRef OnlyForDefinitions[] = {
      "define", "internal", "private",      "linkonce",
      "weak",   "weak_odr", "linkonce_odr", "available_externally"};
  changeFunctions(C, [&](const Function &F, Change &Edits) {
    if (!Pick())
      return;
    std::string Text = "declare";
    std::string Signature = cat(span(F.Header, F.Parameters), ")");
    for (StringRef Word : splitList(Signature, ' '))
      if (!llvm::is_contained(OnlyForDefinitions, Word))
        Text += cat(" ", Word);
    Edits.replace(F.Text, Text);
  });
}

} // namespace miscount

// Turns instructions into parameters, where a constant would be folded away.
#include "formats/ir/IRTypes.h"
#include "reducers/IRChange.h"

namespace miscount {

using namespace ir;

void turnIntoArguments(Case &C, Picker &Pick) {
  llvm::StringMap<std::vector<std::pair<std::string, std::string>>> Added;
  changeFunctions(C, [&](const Function &F, Change &Edits) {
    for (const Block &B : F.Blocks)
      for (const Instruction &I : llvm::drop_end(B.Instructions)) {
        if (I.Result.empty() || I.Opcode == "landingpad")
          continue;
        std::optional<std::string> Type = resultType(Edits.M, I);
        // No parameter can be a token.
        if (Type && *Type != "token" && Pick()) {
          Added[F.Name].emplace_back(*Type, I.Result);
          Edits.replace(I.Text, "");
        }
      }
  });
  if (Added.empty())
    return;
  for (std::string &Text : C.Modules)
    Text = changeArgumentLists(Text, [&](StringRef Function, bool IsHeader,
                                         std::vector<std::string> &Items) {
      for (const auto &[Type, Name] : Added[Function])
        Items.push_back(cat(Type, " ", IsHeader ? StringRef(Name) : Zero));
    });
}

} // namespace miscount

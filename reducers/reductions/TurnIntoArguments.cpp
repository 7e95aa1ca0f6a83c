// Turns instructions into parameters, where a constant would be folded away.
#include "reducers/IRChange.h"

namespace miscount {

using namespace ir;

/// Empty where the instruction's text does not tell.
static StringRef typeOf(const Instruction &I) {
  StringRef Rest = span(I.Opcode, I.Text).substr(I.Opcode.size());
  std::vector<StringRef> Operands = splitList(Rest);
  if (Operands.empty() || I.Opcode == "landingpad")
    return "";
  if (I.Opcode == "icmp" || I.Opcode == "fcmp")
    return "i1";
  if (I.Opcode == "alloca")
    return Rest.contains("addrspace(5)") ? "ptr addrspace(5)" : "ptr";
  if (Operands[0].contains(" to "))
    return Operands[0].rsplit(" to ").second;
  if (I.Opcode == "extractelement")
    return between(Operands[0], " x ", ">");
  bool IsInSecond = I.Opcode == "select" || I.Opcode == "getelementptr";
  StringRef Typed = Operands[IsInSecond && Operands.size() > 1];
  // Flags and attributes come first, and are words that name no type.
  for (StringRef Word : splitList(Typed, ' '))
    if (!llvm::all_of(Word, llvm::isAlpha) ||
        llvm::is_contained({"ptr", "float", "double", "half"}, Word))
      return leadingType(span(Word, Typed));
  return "";
}

void turnIntoArguments(Case &C, Picker &Pick) {
  llvm::StringMap<std::vector<std::pair<std::string, std::string>>> Added;
  changeFunctions(C, [&](const Function &F, Change &Edits) {
    for (const Block &B : F.Blocks)
      for (const Instruction &I : llvm::drop_end(B.Instructions))
        if (!resultOf(I).empty() && !typeOf(I).empty() && Pick()) {
          Added[F.Name].emplace_back(typeOf(I), resultOf(I));
          Edits.replace(I.Text, "");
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

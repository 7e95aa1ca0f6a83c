// Drops passes at any depth of a pipeline, and their parameters.
#include "formats/ir/IRSyntax.h"
#include "reducers/Reduction.h"

namespace miscount {

static std::string withFewerParameters(StringRef Pass, Picker &Pick) {
  auto [Name, Rest] = Pass.split('<');
  std::vector<StringRef> Parameters =
      ir::splitList(Rest.rsplit('>').first, ';');
  if (Name == "require" || Name == "invalidate" || Name == "devirt" ||
      Name == "default" || Name.contains("lto"))
    return Pass.str();
  erasePicked(Parameters, Pick);
  return Parameters.empty() ? Name.str()
                            : cat(Name, "<", llvm::join(Parameters, ";"), ">");
}

static std::string pruned(StringRef Pipeline, Picker &Pick) {
  std::vector<std::string> Kept;
  for (StringRef Element : ir::splitList(Pipeline)) {
    StringRef Name = Element.split('(').first;
    bool IsAdaptor = Name != Element;
    bool IsDropped = !IsAdaptor && Pick();
    std::string Text = withFewerParameters(Name, Pick);
    if (IsAdaptor) {
      std::string Inner =
          pruned(ir::bracketed(Element.substr(Name.size())), Pick);
      IsDropped = Inner.empty();
      // This one only repeats what is inside.
      Text = Name.starts_with("devirt<") && Pick() ? Inner
                                                   : cat(Text, "(", Inner, ")");
    }
    if (!IsDropped)
      Kept.push_back(std::move(Text));
  }
  return llvm::join(Kept, ",");
}

void dropPasses(Case &C, Picker &Pick) { C.Passes = pruned(C.Passes, Pick); }

} // namespace miscount

// Drops the optional fields of debug info, each from all nodes of a kind.
#include "reducers/IRChange.h"

namespace miscount {

using namespace ir;

/// The simplest form of a field; empty if it can go.
static std::string simplest(StringRef Field) {
  // The verifier lets a subprogram's type go, but the back end then crashes.
  static constexpr StringRef Needed[] = {
      "type", "scope", "unit",         "language",      "file",
      "line", "name",  "emissionKind", "discriminator", "inlinedAt"};
  static constexpr StringRef Plain[] = {"types: null", "filename: \"a.c\"",
                                        "directory: \"\"",
                                        "spFlags: DISPFlagDefinition"};
  auto [Key, Value] = Field.split(": ");
  for (StringRef Replacement : Plain)
    if (Replacement.split(':').first == Key)
      return Replacement.str();
  return Value.empty() || llvm::is_contained(Needed, Key) ? Field.str() : "";
}

void dropDebugFields(Case &C, Picker &Pick) {
  changeModules(C, [&](Change &Edits) {
    for (StringRef Line : llvm::split(Edits.M.Text, '\n')) {
      if (nodeId(Line) == NoNode || !Line.ends_with(")"))
        continue;
      StringRef Kind = between(Line, "!DI", "(");
      StringRef List = bracketed(Line.substr(Line.find('(')));
      std::vector<std::string> Fields;
      for (StringRef Field : splitList(List)) {
        std::string Simple = simplest(Field);
        if (Simple == Field || !Pick(cat(Kind, Field.split(':').first)))
          Fields.push_back(Field.str());
        else if (!Simple.empty())
          Fields.push_back(Simple);
      }
      if (std::string Text = llvm::join(Fields, ", "); Text != List)
        Edits.replace(List, Text);
    }
  });
}

} // namespace miscount

// Drops attributes and keywords, each wherever it stands, and whole groups.
#include "reducers/IRChange.h"

namespace miscount {

using namespace ir;

static bool isOptional(StringRef Word) {
  static constexpr StringRef Keywords[] = {"dso_local",
                                           "hidden",
                                           "internal",
                                           "private",
                                           "noundef",
                                           "signext",
                                           "zeroext",
                                           "nonnull",
                                           "noalias",
                                           "nocapture",
                                           "readonly",
                                           "writeonly",
                                           "noinline",
                                           "nsw",
                                           "nuw",
                                           "inbounds",
                                           "exact",
                                           "disjoint",
                                           "nneg",
                                           "volatile",
                                           "tail",
                                           "fastcc",
                                           "weak",
                                           "weak_odr",
                                           "linkonce_odr",
                                           "unnamed_addr",
                                           "local_unnamed_addr",
                                           "available_externally"};
  return llvm::is_contained(Keywords, Word);
}

static void dropFromLine(StringRef Line, Change &Edits, Picker &Pick) {
  // Each takes the blank before it along.
  auto Drop = [&](StringRef Word) {
    Edits.replace({Word.data() - 1, Word.size() + 1}, "");
  };
  if (Line.starts_with("attributes #")) {
    for (StringRef Word :
         splitList(bracketed(Line.substr(Line.find('{'))), ' '))
      if (Pick(Word))
        Drop(Word);
    return;
  }
  forEachToken(Line, [&](StringRef Word) {
    if (Word.data() == Line.data())
      return;
    if (isOptional(Word) && Pick(Word))
      Drop(Word);
    else if (Word[0] == '#' && llvm::isDigit(Word[1]) &&
             (Line.starts_with("define ") ? Pick() : Pick(Word)))
      Drop(Word);
  });
}

void dropAttributes(Case &C, Picker &Pick) {
  changeModules(C, [&](Change &Edits) {
    for (StringRef Line : llvm::split(Edits.M.Text, '\n'))
      if (!Line.starts_with("!"))
        dropFromLine(Line, Edits, Pick);
  });
}

} // namespace miscount

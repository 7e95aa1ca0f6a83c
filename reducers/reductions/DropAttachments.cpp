// Drops metadata from instructions, functions and globals.
#include "reducers/IRChange.h"

namespace miscount {

using namespace ir;

void dropAttachments(Case &C, Picker &Pick) {
  changeModules(C, [&](Change &Edits) {
    for (StringRef Line : llvm::split(Edits.M.Text, '\n')) {
      StringRef Kind;
      forEachToken(Line, [&](StringRef Token) {
        StringRef Name = std::exchange(Kind, Token);
        if (Line[0] == '!' || !Name.starts_with("!") ||
            nodeId(Name) != NoNode || nodeId(Token) == NoNode)
          return;
        if (Name == "!dbg" || Name == "!prof" ? Pick() : Pick(Name)) {
          StringRef Before = span(Line, Name.take_front(0)).rtrim(", ");
          Edits.replace(span(Line.substr(Before.size()), Token), "");
        }
      });
    }
  });
}

} // namespace miscount

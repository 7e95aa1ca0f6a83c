// Drops metadata from instructions, functions and globals.
#include "reducers/IRChange.h"

namespace miscount {

using namespace ir;

void dropAttachments(Case &C, Picker &Pick) {
  changeModules(C, [&](Change &Edits) {
    for (StringRef Line : llvm::split(Edits.M.Text, '\n'))
      for (auto [Kind, Text] : attachmentsIn(Line))
        if (Kind == "dbg" || Kind == "prof" ? Pick() : Pick(Kind))
          Edits.replace(Text, "");
  });
}

} // namespace miscount

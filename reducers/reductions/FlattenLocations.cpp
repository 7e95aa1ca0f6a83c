// Takes locations out of lexical blocks and inlined calls, and shares them.
#include "reducers/IRChange.h"

namespace miscount {

using namespace ir;

static NodeId scopeOf(const Module &M, NodeId Id) {
  return nodeId(field(M.node(Id), "scope"));
}

static void flattenScopes(Change &Edits, Picker &Pick) {
  const Module &M = Edits.M;
  for (StringRef Line : llvm::split(M.Text, '\n')) {
    if (nodeId(Line) == NoNode ||
        !(Line.contains("!DILocation(") || Line.contains("!DILexicalBlock")))
      continue;
    StringRef Scope = field(Line, "scope");
    NodeId Outer = nodeId(Scope);
    while (M.node(Outer).contains("!DILexicalBlock"))
      Outer = scopeOf(M, Outer);
    // Only a discriminator is likely to matter.
    if (Outer != nodeId(Scope) &&
        (M.node(nodeId(Scope)).contains("discriminator:") ? Pick()
                                                          : Pick("blocks")))
      Edits.replace(Scope, cat("!", Outer));
  }
}

/// Moves an instruction to the call it was inlined at, or to the first line.
static void moveLocations(const Function &F, Change &Edits, Picker &Pick) {
  NodeId First = NoNode;
  for (const Block &B : F.Blocks)
    for (const Instruction &I : B.Instructions) {
      if (I.Dbg == NoNode)
        continue;
      NodeId To = nodeId(field(Edits.M.node(I.Dbg), "inlinedAt"));
      if (To == NoNode)
        To = First = First == NoNode ? I.Dbg : First;
      if (To != I.Dbg && Pick())
        Edits.replace(
            I.Text.rsplit(" !dbg ").second.take_front(cat("!", I.Dbg).size()),
            cat("!", To));
    }
}

void flattenLocations(Case &C, Picker &Pick) {
  changeModules(C, [&](Change &Edits) {
    for (const Function &F : Edits.M.Functions)
      moveLocations(F, Edits, Pick);
    flattenScopes(Edits, Pick);
  });
}

} // namespace miscount

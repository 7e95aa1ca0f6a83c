// Takes locations out of lexical blocks and inlined calls, and shares them.
#include "formats/ir/Discriminator.h"
#include "reducers/IRChange.h"
#include <set>

namespace miscount {

using namespace ir;

static void flattenScopes(Change &Edits, Picker &Pick) {
  const Module &M = Edits.M;
  std::set<NodeId> InlinedCalls;
  for (NodeId Id : M.nodesOfKind(NodeKind::Location))
    InlinedCalls.insert(M.inlinedAt(Id));
  for (NodeId Id = 0; Id < M.firstFreeNode(); ++Id) {
    NodeId Scope = M.scopeOf(Id);
    if (Scope == NoNode || Scope == M.subprogramOf(Id))
      continue;
    // An inliner leaves the call's probe in the context.
    if (InlinedCalls.count(Id) && M.isProbed() &&
        callProbe(M.discriminatorOf(Scope)))
      continue;
    // Only a discriminator is likely to matter.
    if (M.kindOf(Scope) == NodeKind::LexicalBlockFile ? Pick() : Pick("blocks"))
      Edits.replace(scopeText(M, Id), cat("!", M.subprogramOf(Id)));
  }
}

/// Moves an instruction to the call it was inlined at, or to the first line.
static void moveLocations(const Function &F, Change &Edits, Picker &Pick) {
  NodeId First = NoNode;
  for (const Block &B : F.Blocks)
    for (const Instruction &I : B.Instructions) {
      if (I.Dbg == NoNode)
        continue;
      NodeId To = Edits.M.inlinedAt(I.Dbg);
      if (To == NoNode)
        To = First = First == NoNode ? I.Dbg : First;
      if (To != I.Dbg && Pick())
        Edits.replace(I.DbgText, cat("!", To));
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

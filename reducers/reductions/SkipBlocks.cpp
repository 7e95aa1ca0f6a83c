// Drops blocks, and leads their predecessors on to a successor.
#include "cases/training/FlowGraph.h"
#include "reducers/IRChange.h"

namespace miscount {

using namespace ir;

void skipBlocks(Case &C, Picker &Pick) {
  changeFunctions(C, [&](const Function &F, Change &Edits) {
    std::vector<bool> IsReachable = FlowGraph::of(F).reachable();
    for (unsigned Index = 1; Index < F.Blocks.size(); ++Index) {
      const Block &B = F.Blocks[Index];
      auto Next =
          llvm::find_if(B.Successors, [&](unsigned To) { return To != Index; });
      bool LeadsOn = Next != B.Successors.end();
      if ((!LeadsOn && IsReachable[Index]) || !Pick())
        continue;
      if (LeadsOn)
        Edits.substitute(F, cat("%", B.Label), cat("%", F.Blocks[*Next].Label));
      Edits.erase(F, B);
    }
  });
}

} // namespace miscount

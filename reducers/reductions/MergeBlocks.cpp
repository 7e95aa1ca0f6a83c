// Appends a block to the only one that leads to it.
#include "reducers/IRChange.h"

namespace miscount {

using namespace ir;

static void mergeIn(const Function &F, Change &Edits, Picker &Pick) {
  std::vector<unsigned> Predecessors(F.Blocks.size());
  for (const Block &B : F.Blocks)
    for (unsigned To : B.Successors)
      ++Predecessors[To];
  std::vector<bool> TakesNext(F.Blocks.size()), IsTaken(F.Blocks.size());
  for (auto [Index, B] : llvm::enumerate(F.Blocks))
    if (B.Successors.size() == 1 && Predecessors[B.Successors[0]] == 1 &&
        B.Successors[0] != Index && Pick())
      TakesNext[Index] = IsTaken[B.Successors[0]] = true;

  for (auto [Index, First] : llvm::enumerate(F.Blocks)) {
    if (!TakesNext[Index] || IsTaken[Index])
      continue;
    std::string Tail;
    for (unsigned At = Index; TakesNext[At];) {
      const Block &Next = F.Blocks[At = F.Blocks[At].Successors[0]];
      for (const Instruction &I :
           llvm::drop_end(Next.Instructions, TakesNext[At]))
        if (I.Opcode != "phi")
          Tail += cat(I.Text, "\n");
        else if (std::vector<PhiEntry> Entries = entriesOf(I); !Entries.empty())
          Edits.substitute(F, I.Result, Entries[0].Value.str());
      Edits.substitute(F, cat("%", Next.Label), cat("%", First.Label));
      Edits.replace(textOf(Next), "");
    }
    Edits.replace(First.terminator().Text, Tail);
  }
}

void mergeBlocks(Case &C, Picker &Pick) {
  changeFunctions(
      C, [&](const Function &F, Change &Edits) { mergeIn(F, Edits, Pick); });
}

} // namespace miscount

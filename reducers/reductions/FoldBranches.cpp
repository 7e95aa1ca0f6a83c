// Lets blocks return at once or go one way only, and drops what that cuts off.
#include "cases/training/FlowGraph.h"
#include "formats/ir/IRTypes.h"
#include "reducers/IRChange.h"

namespace miscount {

using namespace ir;

/// Empty if the type to return is not known.
static std::string returnOf(const Module &M, const Function &F) {
  std::optional<std::string> Type = returnType(M, F);
  return Type ? cat("  ret ", *Type, *Type == "void" ? "" : cat(" ", Zero))
              : "";
}

/// Ends \p B with \p Terminator. An invoke stays as a call.
static void endWith(const Block &B, StringRef Terminator, Change &Edits) {
  const Instruction &Old = B.terminator();
  std::string Call;
  if (Old.Opcode == "invoke")
    Call = cat(invokeAsCall(Old), locationSuffix(Old), "\n");
  Edits.replace(Old.Text, cat(Call, Terminator, locationSuffix(Old)));
}

static void foldIn(const Function &F, Change &Edits, Picker &Pick) {
  FlowGraph Graph = FlowGraph::of(F);
  std::vector<bool> WasReachable = Graph.reachable();
  std::vector<std::string> Terminators(F.Blocks.size());
  // The search starts from the end, and so with the returns.
  for (bool TakesLast : {true, false})
    for (auto [Index, B] : llvm::enumerate(F.Blocks))
      if (B.Successors.size() > 1 && Pick()) {
        unsigned To = TakesLast ? B.Successors.back() : B.Successors.front();
        Graph.Successors[Index] = {To};
        Terminators[Index] = cat("  br label %", F.Blocks[To].Label);
      }
  std::string Return = returnOf(Edits.M, F);
  for (size_t Index = F.Blocks.size(); Index-- > 0;)
    if (!Return.empty() && !F.Blocks[Index].Successors.empty() && Pick()) {
      Graph.Successors[Index].clear();
      Terminators[Index] = Return;
    }

  // What was unreachable before may be what matters, and keeps its successors.
  for (unsigned Index = 0; Index < F.Blocks.size(); ++Index)
    if (!WasReachable[Index])
      Graph.Successors[0].push_back(Index);
  std::vector<bool> Stays = Graph.reachable();
  for (auto [Index, B] : llvm::enumerate(F.Blocks))
    if (!Stays[Index])
      Edits.erase(F, B);
    else if (!Terminators[Index].empty())
      endWith(B, Terminators[Index], Edits);
}

void foldBranches(Case &C, Picker &Pick) {
  changeFunctions(
      C, [&](const Function &F, Change &Edits) { foldIn(F, Edits, Pick); });
}

} // namespace miscount

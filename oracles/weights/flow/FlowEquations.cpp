#include "oracles/weights/flow/FlowEquations.h"

namespace miscount {

FlowEquations::FlowEquations(LinearProgram &Program,
                             const SuccessorLists &Successors)
    : Ways(Successors.size()) {
  std::vector<unsigned> WaysIn(Successors.size());
  for (const auto &Targets : Successors) {
    Blocks.push_back(Program.addVariable());
    for (unsigned To : Targets)
      ++WaysIn[To];
  }
  std::vector<LinearSum> Incoming(Successors.size());
  std::vector<bool> IsItsEdge(Successors.size());
  for (auto [Targets, Edges, Block] : llvm::zip(Successors, Ways, Blocks)) {
    LinearSum Outgoing;
    for (unsigned To : Targets) {
      // The only way into a block needs no variable, and no equation.
      IsItsEdge[To] = Targets.size() > 1 && To && WaysIn[To] == 1;
      Edges.push_back(Targets.size() == 1 ? Block
                      : IsItsEdge[To]     ? Blocks[To]
                                          : Program.addVariable());
      Outgoing.add(Edges.back());
      Incoming[To].add(Edges.back());
    }
    if (Targets.size() > 1)
      Program.requireEqual(Outgoing, Block);
  }
  for (size_t Block = 1; Block < Blocks.size(); ++Block)
    if (!IsItsEdge[Block])
      Program.requireEqual(Incoming[Block], Blocks[Block]);
}

void requireShare(LinearProgram &Program, const LinearSum &Part,
                  const LinearSum &Whole, Range Shares) {
  if (Shares.Least == Shares.Most)
    return Program.requireEqual(Part, Shares.Most * Whole);
  if (Shares.Least > 0)
    Program.requireAtMost(Shares.Least * Whole, Part);
  Program.requireAtMost(Part, Shares.Most * Whole);
}

LinearSum addExcess(LinearProgram &Program, const LinearSum &Before,
                    const LinearSum &After, double Relative, double Absolute) {
  LinearSum Beyond = Program.addVariable();
  LinearSum Allowed = Beyond + Relative * Before;
  Program.require(Allowed + Before - After, {-Absolute});
  Program.require(Allowed + After - Before, {-Absolute});
  return Beyond;
}

} // namespace miscount

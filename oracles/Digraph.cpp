#include "oracles/Digraph.h"
#include "support/Assert.h"
#include "llvm/ADT/SCCIterator.h"
#include <numeric>

namespace miscount {

Digraph::Digraph(const SuccessorLists &Successors, unsigned Entry)
    : Nodes(Successors.size()), Entry(Entry) {
  MISCOUNT_ASSERT(Entry < Nodes.size(), "the entry is a node");
  for (unsigned From = 0; From < Nodes.size(); ++From) {
    Nodes[From].Parent = this;
    Nodes[From].Number = From;
    for (unsigned To : Successors[From]) {
      MISCOUNT_ASSERT(To < Nodes.size(), "an edge ends at a node");
      Nodes[From].Successors.push_back(&Nodes[To]);
      Nodes[To].Predecessors.push_back(&Nodes[From]);
    }
  }
}

std::vector<Component> componentsBottomUp(SuccessorLists Successors) {
  // scc_iterator visits only what its entry reaches, so we add one that reaches
  // everything.
  unsigned Root = Successors.size();
  std::vector<unsigned> &AllNodes = Successors.emplace_back(Root);
  std::iota(AllNodes.begin(), AllNodes.end(), 0);
  Digraph Graph(Successors, Root);
  std::vector<Component> Components;
  for (auto SCC = llvm::scc_begin(&Graph); !SCC.isAtEnd(); ++SCC) {
    Component &Added = Components.emplace_back();
    Added.HasCycle = SCC.hasCycle();
    for (const Digraph::Node *Member : *SCC)
      Added.Nodes.push_back(Member->Number);
  }
  // The added root comes last.
  Components.pop_back();
  return Components;
}

bool isIrreducible(const SuccessorLists &Successors) {
  // Each round cuts the back edges of the outermost loops.
  for (SuccessorLists Left = Successors;;) {
    constexpr unsigned None = ~0u;
    std::vector<unsigned> CycleOf(Left.size(), None), Headers;
    for (const Component &Each : componentsBottomUp(Left))
      if (Each.HasCycle) {
        for (unsigned Node : Each.Nodes)
          CycleOf[Node] = Headers.size();
        Headers.push_back(llvm::is_contained(Each.Nodes, 0) ? 0 : None);
      }
    if (Headers.empty())
      return false;
    for (auto [From, Targets] : llvm::enumerate(Successors))
      for (unsigned To : Targets)
        if (CycleOf[To] != None && CycleOf[To] != CycleOf[From])
          if (unsigned Other = std::exchange(Headers[CycleOf[To]], To);
              Other != None && Other != To)
            return true;
    for (unsigned From = 0; From < Left.size(); ++From)
      llvm::erase_if(Left[From], [&](unsigned To) {
        return CycleOf[To] != None &&
               (Headers[CycleOf[To]] == To || Headers[CycleOf[To]] == None);
      });
  }
}

} // namespace miscount

#include "oracles/loader/flow/FlowStructure.h"
#include "oracles/Digraph.h"
#include "support/Assert.h"
#include "llvm/Support/GenericDomTree.h"
#include "llvm/Support/GenericDomTreeConstruction.h"
#include "llvm/Support/GenericLoopInfoImpl.h"

using Node = miscount::Digraph::Node;
using TreeNode = llvm::DomTreeNodeBase<Node>;

// NOLINTBEGIN(readability-identifier-naming): GraphTraits fixes these names.
template <> struct llvm::GraphTraits<const TreeNode *> {
  using NodeRef = const TreeNode *;
  using ChildIteratorType = TreeNode::const_iterator;
  static NodeRef getEntryNode(NodeRef N) { return N; }
  static ChildIteratorType child_begin(NodeRef N) { return N->begin(); }
  static ChildIteratorType child_end(NodeRef N) { return N->end(); }
};
// NOLINTEND(readability-identifier-naming)

namespace miscount {

namespace {

class NaturalLoop : public llvm::LoopBase<Node, NaturalLoop> {
public:
  explicit NaturalLoop(Node *Header) : LoopBase(Header) {}
};

struct Dominators {
  Dominators(const SuccessorLists &Successors, unsigned Entry)
      : Graph(Successors, Entry) {
    Tree.recalculate(Graph);
  }
  /// Every block dominates one that the entry does not reach.
  bool dominates(unsigned A, unsigned B) {
    return Tree.dominates(Graph[A], Graph[B]);
  }

  Digraph Graph;
  llvm::DomTreeBase<Node> Tree;
};

} // namespace

/// Only paths that reach an exit count. LLVM's post-dominator tree would also
/// pick an exit in each loop that never ends, so we reverse the graph
/// ourselves.
static Dominators postDominators(const FlowGraph &Graph) {
  SuccessorLists Reversed = Graph.predecessors();
  std::vector<unsigned> &Exits = Reversed.emplace_back();
  for (unsigned Block = 0; Block < Graph.size(); ++Block)
    if (Graph.Successors[Block].empty())
      Exits.push_back(Block);
  return {Reversed, unsigned(Graph.size())};
}

bool isReducible(const FlowGraph &Graph) {
  // Without the edges back to a dominator, no cycle may be left.
  Dominators Dom(Graph.Successors, 0);
  SuccessorLists Forward = Graph.Successors;
  for (unsigned From = 0; From < Graph.size(); ++From)
    llvm::erase_if(Forward[From],
                   [&](unsigned To) { return Dom.dominates(To, From); });
  return llvm::none_of(componentsBottomUp(std::move(Forward)),
                       [](const Component &SCC) { return SCC.HasCycle; });
}

FlowStructure::FlowStructure(const FlowGraph &Graph) {
  Dominators Dom(Graph.Successors, 0), PostDom = postDominators(Graph);
  llvm::LoopInfoBase<Node, NaturalLoop> Loops;
  Loops.analyze(Dom.Tree);
  for (unsigned Block = 0; Block < Graph.size(); ++Block) {
    const NaturalLoop *Innermost = Loops.getLoopFor(Dom.Graph[Block]);
    Headers.push_back(Innermost ? Innermost->getHeader()->Number : NoLoop);
  }

  for (unsigned Block = 0; Block < Graph.size(); ++Block) {
    unsigned &Leader = Leaders.emplace_back(Block);
    const TreeNode *Above = Dom.Tree.getNode(Dom.Graph[Block]);
    if (Above && !PostDom.Tree.getNode(PostDom.Graph[Block]))
      AlwaysEnds = false;
    for (; Above; Above = Above->getIDom())
      if (unsigned Earlier = Above->getBlock()->Number;
          Headers[Earlier] == Headers[Block] &&
          PostDom.dominates(Block, Earlier))
        Leader = Earlier;
  }
}

std::vector<MaybeCount>
FlowStructure::byClass(ArrayRef<MaybeCount> Counts) const {
  MISCOUNT_ASSERT(Counts.size() == Leaders.size(), "each block has a count");
  std::vector<MaybeCount> Largest(Counts.size()), Result;
  for (auto [Leader, Count] : llvm::zip(Leaders, Counts))
    Largest[Leader] = std::max(Largest[Leader], Count);
  for (unsigned Leader : Leaders)
    Result.push_back(Largest[Leader]);
  return Result;
}

} // namespace miscount

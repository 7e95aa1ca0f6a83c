// A graph of numbered nodes, in the form that LLVM's graph algorithms take.
#pragma once

#include "support/Support.h"
#include "llvm/ADT/GraphTraits.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/iterator.h"
#include "llvm/Support/raw_ostream.h"
#include <vector>

namespace miscount {

using SuccessorLists = std::vector<std::vector<unsigned>>;

class Digraph {
public:
  struct Node {
    Digraph *Parent = nullptr;
    unsigned Number = 0;
    llvm::SmallVector<Node *, 2> Successors, Predecessors;

    Digraph *getParent() const { return Parent; }
    void printAsOperand(llvm::raw_ostream &OS, bool) const { OS << Number; }
  };

  Digraph(const SuccessorLists &Successors, unsigned Entry);
  Digraph(const Digraph &) = delete;
  Digraph &operator=(const Digraph &) = delete;

  Node *operator[](unsigned Number) { return &Nodes[Number]; }
  Node &front() { return Nodes[Entry]; }
  unsigned size() const { return Nodes.size(); }
  auto begin() { return llvm::make_pointer_range(Nodes).begin(); }
  auto end() { return llvm::make_pointer_range(Nodes).end(); }

private:
  std::vector<Node> Nodes;
  unsigned Entry;
};

/// A strongly connected component.
struct Component {
  llvm::SmallVector<unsigned, 1> Nodes;
  bool HasCycle = false;
};

/// The components of all nodes, each after those that it leads to.
std::vector<Component> componentsBottomUp(SuccessorLists Successors);

/// Whether a cycle can be entered at several nodes, coming from the first.
bool isIrreducible(const SuccessorLists &Successors);

} // namespace miscount

// NOLINTBEGIN(readability-identifier-naming): GraphTraits fixes these names.
template <> struct llvm::GraphTraits<miscount::Digraph::Node *> {
  using NodeRef = miscount::Digraph::Node *;
  using ChildIteratorType = NodeRef *;
  static NodeRef getEntryNode(NodeRef N) { return N; }
  static NodeRef *child_begin(NodeRef N) { return N->Successors.begin(); }
  static NodeRef *child_end(NodeRef N) { return N->Successors.end(); }
  static unsigned getNumber(const miscount::Digraph::Node *N) {
    return N->Number;
  }
};

template <> struct llvm::GraphTraits<llvm::Inverse<miscount::Digraph::Node *>> {
  using NodeRef = miscount::Digraph::Node *;
  using ChildIteratorType = NodeRef *;
  static NodeRef *child_begin(NodeRef N) { return N->Predecessors.begin(); }
  static NodeRef *child_end(NodeRef N) { return N->Predecessors.end(); }
};

template <>
struct llvm::GraphTraits<const miscount::Digraph::Node *>
    : GraphTraits<miscount::Digraph::Node *> {};

template <>
struct llvm::GraphTraits<miscount::Digraph *>
    : GraphTraits<miscount::Digraph::Node *> {
  static NodeRef getEntryNode(miscount::Digraph *G) { return &G->front(); }
  using nodes_iterator = decltype(std::declval<miscount::Digraph>().begin());
  static nodes_iterator nodes_begin(miscount::Digraph *G) { return G->begin(); }
  static nodes_iterator nodes_end(miscount::Digraph *G) { return G->end(); }
  static unsigned getMaxNumber(const miscount::Digraph *G) { return G->size(); }
  static unsigned getNumberEpoch(const miscount::Digraph *) { return 0; }
};
// NOLINTEND(readability-identifier-naming)

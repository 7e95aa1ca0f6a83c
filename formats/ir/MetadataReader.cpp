// Reads metadata nodes, and checks those that accessors will interpret.
#include "formats/ir/IRSyntax.h"
#include "formats/ir/ModuleReader.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringSwitch.h"

namespace miscount::ir {

static NodeKind kindOfText(StringRef Node) {
  Node.consume_front("distinct ");
  return llvm::StringSwitch<NodeKind>(Node)
      .StartsWith("!DILocation(", NodeKind::Location)
      .StartsWith("!{", NodeKind::Tuple)
      .StartsWith("!DILexicalBlockFile(", NodeKind::LexicalBlockFile)
      .StartsWith("!DILexicalBlock(", NodeKind::LexicalBlock)
      .StartsWith("!DISubprogram(", NodeKind::Subprogram)
      .Default(NodeKind::Other);
}

static bool isDebugInfo(NodeKind Kind) {
  return Kind != NodeKind::Other && Kind != NodeKind::Tuple;
}

void ModuleReader::readMetadata(StringRef Line) {
  auto [Name, Value] = Line.drop_front().split(" = ");
  if (Name.empty() ||
      !(Value.starts_with("!") || Value.starts_with("distinct !"))) {
    unsupported(Line, "metadata without a definition");
    return;
  }
  if (!llvm::isDigit(Name[0])) {
    // A further definition adds operands. Its key has one more blank.
    std::string Key = Name.str();
    while (!M.Named.try_emplace(Key, Value).second)
      Key += ' ';
    return;
  }
  NodeId Id = 0;
  if (Name.getAsInteger(10, Id) || Id >= NoNode) {
    unsupported(Line, "a bad number");
    return;
  }
  Module::Node Node{Value, kindOfText(Value)};
  if (isDebugInfo(Node.Kind) && !readDebugFields(Node))
    Node = {Value};
  if (!M.Nodes.try_emplace(Id, Node).second)
    unsupported(Line, "two nodes with one number");
  M.FirstFreeNode = std::max(M.FirstFreeNode, Id + 1);
}

bool ModuleReader::readDebugFields(Module::Node &Node) {
  StringRef Rest = fieldsOf(Node.Text);
  if (Rest.end() == Node.Text.end())
    return unsupported(Node.Text, "brackets that do not match");
  while (!Rest.empty()) {
    auto [Key, Value] = takeItem(Rest).split(':');
    Value = Value.drop_while(llvm::isSpace);
    if (Key == "line" || Key == "discriminator") {
      if (Value.getAsInteger(10,
                             Key == "line" ? Node.Line : Node.Discriminator))
        return unsupported(Node.Text, "a bad number");
    } else if (Node.Kind != NodeKind::Subprogram &&
               (Key == "scope" || (Key == "inlinedAt" && Value != "null"))) {
      NodeId &Link = Key == "scope" ? Node.Scope : Node.InlinedAt;
      if (!Value.consume_front("!") || Value.getAsInteger(10, Link) ||
          Link >= NoNode)
        return unsupported(Node.Text,
                           "a scope that is not the number of a node");
    }
  }
  return true;
}

/// NoNode if the scopes around \p Id do not lead to a subprogram.
NodeId ModuleReader::findSubprogram(NodeId Id) const {
  if (M.kindOf(Id) == NodeKind::Location)
    Id = M.scopeOf(Id);
  // A chain with more links than there are nodes is a cycle.
  for (size_t Links = 0; Links <= M.Nodes.size(); ++Links) {
    Module::Node Scope = M.Nodes.lookup(Id);
    if (Scope.Kind == NodeKind::Subprogram)
      return Id;
    if (!isDebugInfo(Scope.Kind) || Scope.Kind == NodeKind::Location)
      break;
    Id = Scope.Scope;
  }
  return NoNode;
}

bool ModuleReader::hasWholeInlineStack(NodeId Id) const {
  for (size_t Links = 0; Links <= M.Nodes.size(); ++Links) {
    Module::Node Frame = M.Nodes.lookup(Id);
    if (Frame.Kind != NodeKind::Location || Frame.Subprogram == NoNode)
      break;
    if ((Id = Frame.InlinedAt) == NoNode)
      return true;
  }
  return false;
}

void ModuleReader::linkDebugInfo() {
  for (auto &[Id, Node] : M.Nodes)
    if (isDebugInfo(Node.Kind))
      Node.Subprogram = findSubprogram(Id);
  std::vector<NodeId> Broken;
  for (const auto &[Id, Node] : M.Nodes)
    if (Node.Kind == NodeKind::Location
            ? !hasWholeInlineStack(Id)
            : isDebugInfo(Node.Kind) && Node.Subprogram == NoNode)
      Broken.push_back(Id);
  llvm::sort(Broken);
  for (NodeId Id : Broken) {
    unsupported(M.node(Id), "debug info that leads to no subprogram");
    M.Nodes[Id] = {M.node(Id)};
  }
}

bool ModuleReader::checkProfile(NodeId Id, StringRef User) {
  Operands All = M.operands(Id);
  if (All.empty() || !All[0].Text.starts_with("!\""))
    return unsupported(User, "profile metadata without a kind");
  ArrayRef<Operand> Numbers = ArrayRef(All).drop_front();
  bool HasRightCount = !Numbers.empty();
  if (All[0].isString("branch_weights")) {
    if (HasRightCount && Numbers[0].isString("expected"))
      Numbers = Numbers.drop_front();
  } else if (All[0].isString("VP")) {
    HasRightCount &= Numbers.size() % 2 == 0;
  } else if (!All[0].isString("function_entry_count")) {
    // Other kinds, such as "unknown", hold no count that we offer.
    return true;
  }
  if (!HasRightCount)
    return unsupported(M.node(Id), "profile metadata with operands missing");
  return llvm::all_of(
             Numbers,
             [](const Operand &Op) { return Op.Integer.has_value(); }) ||
         unsupported(M.node(Id), "a bad number");
}

void ModuleReader::checkAttachments() {
  llvm::DenseSet<NodeId> GoodProfiles;
  auto Check = [&](StringRef User, NodeId &Dbg, NodeKind Kind, NodeId &Prof) {
    if (Dbg != NoNode && M.kindOf(Dbg) != Kind) {
      unsupported(User, "a !dbg that names no debug info of the right kind");
      Dbg = NoNode;
    }
    if (Prof == NoNode || GoodProfiles.contains(Prof))
      return;
    if (checkProfile(Prof, User))
      GoodProfiles.insert(Prof);
    else
      Prof = NoNode;
  };
  for (Function &F : M.Functions) {
    Check(F.Header, F.Subprogram, NodeKind::Subprogram, F.Prof);
    for (Block &B : F.Blocks)
      for (Instruction &I : B.Instructions)
        Check(I.Text, I.Dbg, NodeKind::Location, I.Prof);
  }
}

void ModuleReader::checkDescriptors() {
  for (const auto &[Key, List] : M.Named)
    if (Key.rtrim(' ') == "llvm.pseudo_probe_desc")
      for (StringRef Reference : splitList(bracketed(List.substr(1))))
        if (!isProbeDescriptor(M.operands(nodeId(Reference))))
          unsupported(Reference, "a probe descriptor with unknown operands");
}

} // namespace miscount::ir

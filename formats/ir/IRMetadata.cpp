// Reads locations, counts and probes out of printed metadata.
#include "formats/ir/IRText.h"

namespace miscount::ir {

StringRef field(StringRef Node, StringRef Key) {
  StringRef Rest = Node.split('(').second;
  while (!Rest.empty()) {
    auto [Name, Tail] = Rest.split(": ");
    StringRef Value = Tail.starts_with("\"")
                          ? Tail.take_front(Tail.find('"', 1) + 1)
                          : Tail.take_front(Tail.find_first_of(",)"));
    if (Name == Key)
      return Value;
    Rest = Tail.drop_front(Value.size()).ltrim(",) ");
  }
  return {};
}

/// The i32 and i64 operands in \p Text, as unsigned numbers of their width.
static llvm::SmallVector<uint64_t, 8> integers(StringRef Text) {
  llvm::SmallVector<uint64_t, 8> Values;
  for (size_t At; (At = Text.find_first_of("i\"")) != StringRef::npos;) {
    Text = Text.drop_front(At);
    bool IsNarrow = Text.consume_front("i32 ");
    if (!IsNarrow && !Text.consume_front("i64 ")) {
      Text = takeName(Text).empty() ? StringRef() : Text;
      continue;
    }
    uint64_t Value =
        Text.consume_front("-") ? -leadingNumber(Text) : leadingNumber(Text);
    Values.push_back(IsNarrow ? uint32_t(Value) : Value);
  }
  return Values;
}

std::optional<BlockProbe> Instruction::blockProbe() const {
  if (Callee != "llvm.pseudoprobe")
    return std::nullopt;
  auto Arguments = integers(between(Text, "(", ")"));
  // The earliest probes had no factor.
  Arguments.resize(4, ~uint64_t(0));
  return BlockProbe{Arguments[0], uint32_t(Arguments[1]), Arguments[3]};
}

std::vector<NodeId> Module::namedNodes(StringRef Name) const {
  std::vector<NodeId> Ids;
  for (StringRef Item :
       llvm::split(between(Named.lookup(Name), "{", "}"), ", "))
    if (NodeId Id = nodeId(Item); Id != NoNode)
      Ids.push_back(Id);
  return Ids;
}

Frame Module::subprogram(NodeId Id) const {
  StringRef Node = node(Id);
  StringRef Name = field(Node, "linkageName");
  return {unquote(Name.empty() ? field(Node, "name") : Name),
          uint32_t(leadingNumber(field(Node, "line")))};
}

const Location &Module::location(NodeId Dbg) const {
  Location &Frames = Locations[Dbg];
  if (!Frames.empty())
    return Frames;
  for (StringRef Node = node(Dbg); !Node.empty();
       Node = node(nodeId(field(Node, "inlinedAt")))) {
    NodeId Scope = nodeId(field(Node, "scope"));
    uint32_t Discriminator = 0;
    if (node(Scope).contains("!DILexicalBlockFile("))
      Discriminator = leadingNumber(field(node(Scope), "discriminator"));
    while (node(Scope).take_front(24).contains("!DILexicalBlock"))
      Scope = nodeId(field(node(Scope), "scope"));
    Frames.push_back(subprogram(Scope));
    Frames.back().Line = leadingNumber(field(Node, "line"));
    Frames.back().Discriminator = Discriminator;
  }
  return Frames;
}

std::optional<uint64_t> Module::entryCount(const Function &F) const {
  StringRef Node = node(F.Prof);
  auto Values = integers(Node);
  if (!Node.starts_with("!{!\"function_entry_count\"") || Values.empty() ||
      Values[0] == ~uint64_t(0))
    return std::nullopt;
  return Values[0];
}

std::vector<uint64_t> Module::branchWeights(const Instruction &I) const {
  StringRef Node = node(I.Prof);
  if (!Node.starts_with("!{!\"branch_weights\""))
    return {};
  auto Values = integers(Node);
  return {Values.begin(), Values.end()};
}

std::optional<ValueProfile> Module::valueProfile(const Instruction &I) const {
  StringRef Node = node(I.Prof);
  auto Values = integers(Node);
  if (!Node.starts_with("!{!\"VP\"") || Values.size() < 2)
    return std::nullopt;
  ValueProfile Result{Values[1]};
  for (size_t At = 2; At + 1 < Values.size(); At += 2)
    Result.Targets.emplace_back(Values[At], Values[At + 1]);
  return Result;
}

std::map<uint64_t, ProbeDescriptor> Module::probeDescriptors() const {
  std::map<uint64_t, ProbeDescriptor> Descriptors;
  for (NodeId Id : namedNodes("llvm.pseudo_probe_desc")) {
    auto Values = integers(node(Id));
    StringRef Name = node(Id).split(", !").second;
    if (Values.size() >= 2)
      Descriptors[Values[0]] = {Values[1], unquote(takeName(Name))};
  }
  return Descriptors;
}

} // namespace miscount::ir

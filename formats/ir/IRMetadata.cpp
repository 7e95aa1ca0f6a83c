// Typed access to metadata. ModuleReader has checked what these rely on.
#include "formats/ir/IRSyntax.h"
#include "formats/ir/ModuleReader.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/MathExtras.h"

namespace miscount::ir {

StringRef fieldsOf(StringRef Node) {
  return bracketed(Node.substr(Node.find('(')));
}

StringRef field(StringRef Node, StringRef Key) {
  for (StringRef Rest = Node.split('(').second; !Rest.empty();)
    if (StringRef Field = takeItem(Rest);
        Field.consume_front(Key) && Field.consume_front(": "))
      return Field;
  return {};
}

/// Absent if \p Digits are no number, or one that does not fit.
static std::optional<uint64_t> readInteger(StringRef Digits, unsigned Width) {
  bool IsNegative = Digits.consume_front("-");
  uint64_t Value = 0;
  if (Width == 0 || Width > 64 || Digits.getAsInteger(10, Value))
    return std::nullopt;
  uint64_t Mask = llvm::maxUIntN(Width);
  if (Value > (IsNegative ? Mask / 2 + 1 : Mask))
    return std::nullopt;
  return (IsNegative ? -Value : Value) & Mask;
}

static std::optional<double> readReal(StringRef Digits) {
  if (uint64_t Bits = 0; Digits.consume_front("0x"))
    return Digits.getAsInteger(16, Bits)
               ? std::nullopt
               : std::optional(llvm::bit_cast<double>(Bits));
  double Value = 0;
  return llvm::to_float(Digits, Value) ? std::optional(Value) : std::nullopt;
}

Operand readOperand(StringRef Text) {
  Operand Result{Text, nodeId(Text)};
  auto [Type, Digits] = Text.split(' ');
  if (Type == "double")
    Result.Real = readReal(Digits);
  else if (Type == "i1" && (Digits == "true" || Digits == "false"))
    Result.Integer = Digits == "true";
  else if (unsigned Width = 0;
           Type.consume_front("i") && !Type.getAsInteger(10, Width))
    Result.Integer = readInteger(Digits, Width);
  return Result;
}

std::optional<std::string> Operand::string() const {
  if (!Text.starts_with("!\""))
    return std::nullopt;
  return unquote(Text.drop_front());
}

bool Operand::isString(StringRef Plain) const {
  StringRef Rest = Text;
  return Rest.consume_front("!\"") && Rest.consume_back("\"") && Rest == Plain;
}

static Operands operandsOfText(StringRef Tuple) {
  Operands Result;
  for (StringRef Rest = bracketed(Tuple.substr(Tuple.find('{')));
       !Rest.empty();)
    Result.push_back(readOperand(takeItem(Rest)));
  return Result;
}

Operands Module::operands(NodeId Id) const {
  return kindOf(Id) == NodeKind::Tuple ? operandsOfText(node(Id)) : Operands();
}

std::vector<NodeId> Module::namedNodes(StringRef Name) const {
  std::vector<NodeId> Ids;
  // See ModuleReader::readMetadata for the keys of further definitions.
  for (std::string Key = Name.str(); Named.count(Key); Key += ' ')
    for (const Operand &Reference : operandsOfText(Named.lookup(Key)))
      if (Reference.Node != NoNode)
        Ids.push_back(Reference.Node);
  return Ids;
}

std::vector<NodeId> Module::nodesOfKind(NodeKind Kind) const {
  std::vector<NodeId> Ids;
  for (const auto &[Id, Node] : Nodes)
    if (Node.Kind == Kind)
      Ids.push_back(Id);
  llvm::sort(Ids);
  return Ids;
}

std::optional<Operand> Module::moduleFlag(StringRef Key) const {
  for (NodeId Id : namedNodes("llvm.module.flags"))
    if (Operands Flag = operands(Id); Flag.size() == 3 && Flag[1].isString(Key))
      return Flag[2];
  return std::nullopt;
}

Frame Module::subprogram(NodeId Id) const {
  Node Subprogram = Nodes.lookup(Id);
  StringRef Name = field(Subprogram.Text, "linkageName");
  return {unquote(Name.empty() ? field(Subprogram.Text, "name") : Name),
          Subprogram.Line};
}

const Location &Module::location(NodeId Dbg) const {
  Location &Frames = Locations[Dbg];
  if (!Frames.empty())
    return Frames;
  for (Node At = Nodes.lookup(Dbg); At.Kind == NodeKind::Location;
       At = Nodes.lookup(At.InlinedAt)) {
    Frames.push_back(subprogram(At.Subprogram));
    Frames.back().Line = At.Line;
    Frames.back().Discriminator = discriminatorOf(At.Scope);
  }
  return Frames;
}

bool Module::hasInlinedCode() const {
  return llvm::any_of(Nodes, [](const auto &Entry) {
    return Entry.second.InlinedAt != NoNode;
  });
}

/// The numbers of a !prof node; empty unless it is of that \p Kind.
static std::vector<uint64_t> countsIn(const Operands &Tuple, StringRef Kind) {
  std::vector<uint64_t> Counts;
  if (!Tuple.empty() && Tuple[0].isString(Kind))
    for (const Operand &Count : Tuple)
      if (Count.Integer)
        Counts.push_back(*Count.Integer);
  return Counts;
}

std::optional<uint64_t> Module::entryCount(const Function &F) const {
  auto Counts = countsIn(operands(F.Prof), "function_entry_count");
  if (Counts.empty() || Counts[0] == UINT64_MAX)
    return std::nullopt;
  return Counts[0];
}

std::vector<uint64_t> Module::importedGuids(const Function &F) const {
  auto Counts = countsIn(operands(F.Prof), "function_entry_count");
  if (!Counts.empty())
    Counts.erase(Counts.begin());
  return Counts;
}

std::vector<uint64_t> Module::branchWeights(const Instruction &I) const {
  return countsIn(operands(I.Prof), "branch_weights");
}

std::optional<ValueProfile> Module::valueProfile(const Instruction &I) const {
  auto Counts = countsIn(operands(I.Prof), "VP");
  if (Counts.size() < 2)
    return std::nullopt;
  ValueProfile Result{Counts[1]};
  for (size_t At = 2; At + 1 < Counts.size(); At += 2)
    Result.Targets.emplace_back(Counts[At], Counts[At + 1]);
  return Result;
}

bool Module::hasValueProfiles() const {
  return llvm::any_of(Nodes, [](const auto &Entry) {
    StringRef Text = Entry.second.Text;
    Text.consume_front("distinct ");
    return Text.starts_with("!{!\"VP\",");
  });
}

bool isProbeDescriptor(const Operands &Tuple) {
  return Tuple.size() >= 3 && Tuple[0].Integer && Tuple[1].Integer &&
         Tuple[2].Text.starts_with("!\"");
}

std::map<uint64_t, ProbeDescriptor> Module::probeDescriptors() const {
  std::map<uint64_t, ProbeDescriptor> Descriptors;
  for (NodeId Id : namedNodes("llvm.pseudo_probe_desc"))
    if (Operands Tuple = operands(Id); isProbeDescriptor(Tuple))
      Descriptors[*Tuple[0].Integer] = {*Tuple[1].Integer, *Tuple[2].string()};
  return Descriptors;
}

} // namespace miscount::ir

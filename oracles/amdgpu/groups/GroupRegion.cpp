#include "oracles/amdgpu/groups/GroupRegion.h"
#include "formats/amdgpu/Opcodes.h"
#include "oracles/Digraph.h"

namespace miscount::groups {

using namespace amdgpu;

std::string Group::text() const {
  static constexpr StringRef Names[] = {
      "ALU",        "VALU", "SALU",    "MFMA",     "VMEM", "VMEM read",
      "VMEM write", "DS",   "DS read", "DS write", "TRANS"};
  std::vector<StringRef> Named;
  for (auto [Bit, Name] : llvm::enumerate(Names))
    if (Mask >> Bit & 1)
      Named.push_back(Name);
  return cat(Size, " ",
             Named.empty() ? "of no kind" : llvm::join(Named, " or "));
}

Reach reachThrough(size_t NodeCount, ArrayRef<ArrayRef<RegionEdge>> Edges) {
  SuccessorLists Successors(NodeCount);
  for (ArrayRef<RegionEdge> List : Edges)
    for (const RegionEdge &Edge : List)
      Successors[Edge.From].push_back(Edge.To);
  Reach Result(NodeCount, llvm::BitVector(NodeCount));
  for (const Component &Part : componentsBottomUp(Successors))
    for (unsigned Node : Part.Nodes)
      for (unsigned Next : Successors[Node])
        if (!Result[Node][Next])
          (Result[Node] |= Result[Next]).set(Next);
  return Result;
}

GroupRegion::Kinds GroupRegion::kindsOf(const GroupNode::Part &Part) {
  StringRef Name = Part.Opcode;
  if (isLoadToLDS(Name))
    return {VMEM | VMEMRead, ~(ALU | VALU | SALU | Matrix | Transcendental)};
  // No bit names a scalar access.
  if (isScalarMemory(Name) || startsWithAny(Name, "SCHED_ IGLP_"))
    return {};
  unsigned Bits = maskBitsOf(Name, Part.Loads, Part.Stores);
  if (!Bits || startsWithAny(Name, "S_WAIT S_NOP S_BARRIER S_SET S_SENDMSG"))
    return {0, ~0U};
  // An atomic that returns nothing may or may not count as a read.
  if (Part.Loads && Part.Stores)
    return {Bits & (VMEM | DS), Bits};
  if (!(Bits & Transcendental))
    return {Bits, Bits};
  // Releases differ in whether these are VALU too.
  return {Name.contains("FREXP") ? ALU : ALU | Transcendental, Bits};
}

GroupRegion::GroupRegion(const GroupStep &Step) : Step(Step) {
  for (auto [Index, Node] : llvm::enumerate(Step.Nodes)) {
    llvm::transform(Node.Parts, std::back_inserter(KindsOfParts.emplace_back()),
                    kindsOf);
    StringRef Text = Node.Text;
    HasStrategy |= Text.starts_with("IGLP_OPT");
    if (!Text.consume_front("SCHED_GROUP_BARRIER "))
      continue;
    int64_t Operands[3] = {};
    for (int64_t &Operand : Operands) {
      Text.consumeInteger(10, Operand);
      Text.consume_front(", ");
    }
    Pipelines[Operands[2]].push_back(
        {unsigned(Index), unsigned(Operands[0]), unsigned(Operands[1])});
  }
}

bool GroupRegion::belongs(unsigned Node, const Group &To) const {
  return Node < To.Node &&
         llvm::all_of(
             KindsOfParts[Node],
             [&](Kinds Part) { return Part.Certain & To.Mask; });
}

bool GroupRegion::mayBelong(unsigned Node, const Group &To) const {
  return Node < To.Node &&
         llvm::all_of(
             KindsOfParts[Node],
             [&](Kinds Part) { return Part.Possible & To.Mask; });
}

} // namespace miscount::groups

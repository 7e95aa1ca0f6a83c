// A view of IR as LLVM prints it. No one LLVM parses the IR of all releases
// from 10 to 22, but the printed form of what the oracles need is the same in
// all of them. Text from users goes through their release's opt first.
#pragma once

#include "formats/profile/Profile.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringMap.h"
#include <unordered_map>

namespace miscount::ir {

/// The number of a metadata node.
using NodeId = uint32_t;
constexpr NodeId NoNode = ~NodeId(0) - 2;

/// One level of an inlined source location.
struct Frame {
  /// The linkage name from the debug info, or else the plain name.
  std::string Function;
  uint32_t FunctionLine = 0;
  uint32_t Line = 0;
  uint32_t Discriminator = 0;

  auto tie() const {
    return std::tie(Function, FunctionLine, Line, Discriminator);
  }
  template <typename Archive> void fields(Archive &A) {
    A(Function, FunctionLine, Line, Discriminator);
  }
  uint32_t offset() const { return (Line - FunctionLine) & 0xFFFF; }
};

/// Innermost frame first; empty for an instruction without a location.
using Location = std::vector<Frame>;

struct BlockProbe {
  uint64_t Guid = 0;
  uint32_t Id = 0;
  /// The share of the probe's count, where all ones means the whole.
  uint64_t Factor = 0;
};

struct Instruction {
  /// All its lines, without the last newline.
  StringRef Text;
  StringRef Opcode;
  /// The name of the function that is called directly, if any.
  std::string Callee;
  bool CallsPointer = false;
  NodeId Dbg = NoNode;
  NodeId Prof = NoNode;

  bool isIntrinsic() const { return StringRef(Callee).starts_with("llvm."); }
  /// Calls and invokes of functions, but not of intrinsics or inline assembly.
  bool isCall() const {
    return CallsPointer || (!Callee.empty() && !isIntrinsic());
  }
  std::optional<BlockProbe> blockProbe() const;
};

struct Block {
  StringRef Label;
  std::vector<Instruction> Instructions;
  /// In the terminator's order, with repeats.
  std::vector<unsigned> Successors;

  const Instruction &terminator() const { return Instructions.back(); }
};

struct Function {
  std::string Name;
  /// The line that starts with "define" or "declare".
  StringRef Header;
  /// The contents of its attribute group.
  StringRef Attributes;
  NodeId Subprogram = NoNode;
  NodeId Prof = NoNode;
  /// Empty for a declaration.
  std::vector<Block> Blocks;

  bool isLocal() const {
    return Header.starts_with("define internal ") ||
           Header.starts_with("define private ");
  }
};

struct ValueProfile {
  uint64_t Total = 0;
  /// GUIDs with their counts.
  std::vector<std::pair<uint64_t, uint64_t>> Targets;
};

struct ProbeDescriptor {
  uint64_t Checksum = 0;
  std::string Name;
};

/// Refers into the text that it was made from.
class Module {
public:
  explicit Module(StringRef Text);

  StringRef Text;
  StringRef Triple;
  std::vector<Function> Functions;

  const Function *function(StringRef Name) const;
  /// What follows the "=" of a metadata node; empty if there is none.
  StringRef node(NodeId Id) const { return Nodes.lookup(Id); }
  /// The operands of named metadata such as "llvm.module.flags".
  std::vector<NodeId> namedNodes(StringRef Name) const;
  /// The lowest number from which on no node is taken.
  NodeId firstFreeNode() const { return FirstFreeNode; }

  const Location &location(NodeId Dbg) const;
  /// The name and line of a function's debug info.
  Frame subprogram(NodeId Id) const;
  /// Absent too where LLVM marks the count as unknown.
  std::optional<uint64_t> entryCount(const Function &F) const;
  /// Empty if there are none. A direct call has one, its count.
  std::vector<uint64_t> branchWeights(const Instruction &I) const;
  std::optional<ValueProfile> valueProfile(const Instruction &I) const;

  bool isProbed() const { return Named.count("llvm.pseudo_probe_desc"); }
  std::map<uint64_t, ProbeDescriptor> probeDescriptors() const;

private:
  llvm::DenseMap<NodeId, StringRef> Nodes;
  llvm::StringMap<StringRef> Named;
  llvm::StringMap<unsigned> FunctionIndices;
  NodeId FirstFreeNode = 0;
  mutable std::unordered_map<NodeId, Location> Locations;
};

/// Collects changes to pieces of a text and applies them together.
class Edit {
public:
  explicit Edit(StringRef Text) : Text(Text) {}

  /// \p Piece points into the text and overlaps no other piece.
  void replace(StringRef Piece, std::string With);
  void insertAfter(StringRef Piece, std::string Addition) {
    replace(Piece.substr(Piece.size()), std::move(Addition));
  }
  bool empty() const { return Changes.empty(); }
  std::string apply();

private:
  StringRef Text;
  std::vector<std::pair<StringRef, std::string>> Changes;
};

/// Removes a plain or quoted name from the front of \p Text and returns it.
StringRef takeName(StringRef &Text);
/// Undoes the quotes and \XX escapes of a name or string.
std::string unquote(StringRef Name);
/// A name as it is written after "@".
std::string quote(StringRef Name);
/// The value of a field such as "line" in a debug-info node.
StringRef field(StringRef Node, StringRef Key);
/// The node that a reference such as "!12" names.
NodeId nodeId(StringRef Reference);

} // namespace miscount::ir

// A view of IR as LLVM prints it. No one LLVM parses the IR of all releases
// from 10 to 22, but the printed form of what the oracles need is the same in
// all of them. Text from users goes through their release's opt first.
//
// The reader never guesses: a module says where it was not understood. What
// only rewriting needs is in IRSyntax.h and IRTypes.h, and IRSource.h answers
// a few questions about files that LLVM has not printed.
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
  /// The name of the function that is called, directly or through a cast.
  std::string Callee;
  /// Whether the called operand is a value or a constant expression. LLVM's
  /// profile passes treat a call through a cast as an indirect one.
  bool CallsPointer = false;
  NodeId Dbg = NoNode;
  NodeId Prof = NoNode;
  /// Such as "%x"; empty if it has no result.
  StringRef Result;
  /// The text without its metadata attachments.
  StringRef Operation;
  /// The piece of the text that names the location, such as "!7".
  StringRef DbgText;
  bool IsMustTail = false;
  std::optional<BlockProbe> Probe;

  bool isIntrinsic() const { return StringRef(Callee).starts_with("llvm."); }
  /// Calls and invokes of functions, but not of intrinsics or inline assembly.
  bool isCall() const {
    return CallsPointer || (!Callee.empty() && !isIntrinsic());
  }
  std::optional<BlockProbe> blockProbe() const { return Probe; }
};

struct Block {
  /// As it is written; empty for an entry block without a name.
  StringRef Label;
  std::vector<Instruction> Instructions;
  /// In the terminator's order, with repeats.
  std::vector<unsigned> Successors;

  const Instruction &terminator() const { return Instructions.back(); }
};

enum class Linkage {
  External,
  AvailableExternally,
  LinkOnce,
  LinkOnceODR,
  Weak,
  WeakODR,
  Appending,
  Internal,
  Private,
  ExternWeak,
  Common,
};

inline bool isLocal(Linkage Kind) {
  return Kind == Linkage::Internal || Kind == Linkage::Private;
}

struct Function {
  std::string Name;
  /// The line that starts with "define" or "declare".
  StringRef Header;
  /// The contents of its attribute group.
  StringRef Attributes;
  NodeId Subprogram = NoNode;
  NodeId Prof = NoNode;
  /// Empty for a declaration, and for a body that was not understood.
  std::vector<Block> Blocks;
  /// From the header to the closing brace.
  StringRef Text;
  /// Pieces of the header: such as "@f", what stands between the parentheses,
  /// and such as "#0".
  StringRef Symbol, Parameters, Group;
  bool HasComdat = false;

  Linkage linkage() const;
  bool isLocal() const { return ir::isLocal(linkage()); }
  bool isDeclaration() const { return Header.starts_with("declare "); }
  /// \p Key is a keyword such as noinline, or a string without its quotes.
  bool hasAttribute(StringRef Key) const { return attribute(Key).has_value(); }
  /// The value of a string attribute; empty for an attribute without one.
  std::optional<std::string> attribute(StringRef Key) const;
  /// The label by which phis know the entry block, even if it shows none.
  std::string entryLabel() const;
};

/// A global variable, an alias or an ifunc.
struct Global {
  std::string Name;
  /// Its line, and the piece of it such as "@g".
  StringRef Text, Symbol;

  Linkage linkage() const;
  bool isDeclaration() const;
  std::string section() const;
};

enum class NodeKind {
  Other,
  Tuple,
  Location,
  LexicalBlock,
  LexicalBlockFile,
  Subprogram,
};

/// An operand of a metadata tuple. One that is none of these has only its text.
struct Operand {
  StringRef Text;
  NodeId Node = NoNode;
  /// Zero-extended from its type.
  std::optional<uint64_t> Integer;
  std::optional<double> Real;

  std::optional<std::string> string() const;
  /// \p Plain has no character that LLVM would escape.
  bool isString(StringRef Plain) const;
};

using Operands = llvm::SmallVector<Operand, 4>;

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
  /// Fails with "unsupported IR", the line and the cause.
  static Expected<Module> parse(StringRef Text);
  /// Leaves out what it does not understand, and then problem() says so.
  explicit Module(StringRef Text);

  /// What parse() would fail with; empty if all was understood.
  StringRef problem() const { return Problem; }
  /// The same without the line, so that reasons can be counted.
  StringRef problemKind() const { return ProblemKind; }

  StringRef Text;
  StringRef Triple;
  std::vector<Function> Functions;
  StringRef DataLayout;
  std::vector<Global> Globals;

  const Function *function(StringRef Name) const;
  /// The body of a type such as "%struct.S"; empty if there is none.
  StringRef namedType(StringRef Name) const { return Types.lookup(Name); }
  /// The contents of each attribute group.
  ArrayRef<StringRef> attributeGroups() const { return Groups; }

  /// What follows the "=" of a metadata node; empty if there is none.
  StringRef node(NodeId Id) const { return Nodes.lookup(Id).Text; }
  NodeKind kindOf(NodeId Id) const { return Nodes.lookup(Id).Kind; }
  /// In rising order.
  std::vector<NodeId> nodesOfKind(NodeKind Kind) const;
  /// Empty unless the node is a tuple.
  Operands operands(NodeId Id) const;
  std::optional<Operand> moduleFlag(StringRef Key) const;
  /// The operands of named metadata such as "llvm.module.flags".
  std::vector<NodeId> namedNodes(StringRef Name) const;
  /// The lowest number from which on no node is taken.
  NodeId firstFreeNode() const { return FirstFreeNode; }

  const Location &location(NodeId Dbg) const;
  /// The name and line of a function's debug info.
  Frame subprogram(NodeId Id) const;
  /// The scope directly around a location or a lexical block.
  NodeId scopeOf(NodeId Id) const { return Nodes.lookup(Id).Scope; }
  /// The subprogram that a location or a scope lies in.
  NodeId subprogramOf(NodeId Id) const { return Nodes.lookup(Id).Subprogram; }
  /// The location of the call that \p Dbg was inlined at, if it was.
  NodeId inlinedAt(NodeId Dbg) const { return Nodes.lookup(Dbg).InlinedAt; }
  /// Zero unless \p Scope is a DILexicalBlockFile.
  uint32_t discriminatorOf(NodeId Scope) const {
    return Nodes.lookup(Scope).Discriminator;
  }
  bool hasInlinedCode() const;

  /// Absent too where LLVM marks the count as unknown.
  std::optional<uint64_t> entryCount(const Function &F) const;
  /// The GUIDs after the entry count, which ask ThinLTO for imports.
  std::vector<uint64_t> importedGuids(const Function &F) const;
  /// Empty if there are none. A direct call has one, its count.
  std::vector<uint64_t> branchWeights(const Instruction &I) const;
  std::optional<ValueProfile> valueProfile(const Instruction &I) const;
  bool hasValueProfiles() const;

  bool isProbed() const { return Named.count("llvm.pseudo_probe_desc"); }
  std::map<uint64_t, ProbeDescriptor> probeDescriptors() const;

private:
  friend class ModuleReader;

  struct Node {
    StringRef Text;
    NodeKind Kind = NodeKind::Other;
    NodeId Scope = NoNode, InlinedAt = NoNode, Subprogram = NoNode;
    uint32_t Line = 0, Discriminator = 0;
  };

  std::string Problem, ProblemKind;
  llvm::DenseMap<NodeId, Node> Nodes;
  llvm::StringMap<StringRef> Named, Types;
  std::vector<StringRef> Groups;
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

// The library's own interface between the parts of the reader.
#pragma once

#include "formats/ir/IRText.h"

namespace miscount::ir {

/// Fills a module from its text. It checks all that the module's accessors rely
/// on, so that they cannot fail later.
class ModuleReader {
public:
  explicit ModuleReader(Module &M) : M(M), Unread(M.Text) {}

  void read();

private:
  /// Records the first problem, at the line of \p Where. Returns false.
  bool unsupported(StringRef Where, StringRef Cause);
  StringRef takeLine();

  void readTopLevel(StringRef Line);
  void readFunction(StringRef Line);
  bool readHeader(Function &F);
  bool readBody(Function &F);
  bool linkBlocks(Function &F);

  // These are in InstructionReader.cpp.
  /// Reads the instruction that starts with \p I's text, to its last line.
  bool readInstruction(Instruction &I, bool &IsTerminator);
  bool readCallee(Instruction &Call);
  void readProbe(Instruction &Call, StringRef Arguments);
  /// Reads a run of attachments such as "!dbg !7, !prof !8".
  void readAttachments(StringRef Text, NodeId &Dbg, StringRef &DbgText,
                       NodeId &Prof);

  // These are in MetadataReader.cpp.
  void readMetadata(StringRef Line);
  bool readDebugFields(Module::Node &Node);
  NodeId findSubprogram(NodeId Id) const;
  bool hasWholeInlineStack(NodeId Id) const;
  void linkDebugInfo();
  void checkAttachments();
  bool checkProfile(NodeId Id, StringRef User);
  void checkDescriptors();

  Module &M;
  StringRef Unread;
  /// By their names, such as "#0".
  llvm::StringMap<StringRef> Groups;
};

/// The fields of a debug-info node, without their parentheses.
StringRef fieldsOf(StringRef Node);

/// Reads a typed constant such as "i32 7", a string or a reference to a node.
Operand readOperand(StringRef Text);

/// Whether a tuple has a GUID, a checksum and a name.
bool isProbeDescriptor(const Operands &Tuple);

} // namespace miscount::ir

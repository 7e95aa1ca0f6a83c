// Drops the module's own settings, named metadata and debug records.
#include "cases/TargetDefinition.h"
#include "reducers/IRChange.h"

namespace miscount {

using namespace ir;

/// Probes without their descriptor are invalid, though no verifier says so.
static bool describesProbesInUse(const Module &M, StringRef Node) {
  StringRef Name = between(Node, "!\"", "\"");
  return M.function(Name) || M.Text.count(between(Node, "{", ",")) > 1 ||
         M.Text.count(cat("\"", Name, "\"")) > 1;
}

static void dropOperands(StringRef Line, Change &Edits, Picker &Pick) {
  auto [Name, Value] = Line.split(" = !");
  std::vector<StringRef> Operands = splitList(bracketed(Value));
  size_t Count = Operands.size();
  llvm::erase_if(Operands, [&, Name = Name](StringRef Operand) {
    StringRef Node = Edits.M.node(nodeId(Operand));
    // Only some releases insist that a unit in use is listed.
    bool IsNeeded = Name == "!llvm.dbg.cu"
                        ? Edits.M.Text.contains(cat("unit: ", Operand, ")")) ||
                              Edits.M.Text.contains(cat("unit: ", Operand, ","))
                        : Name == "!llvm.pseudo_probe_desc" &&
                              describesProbesInUse(Edits.M, Node);
    return !IsNeeded && Pick();
  });
  if (Operands.size() < Count)
    Edits.replace(Line,
                  Operands.empty()
                      ? ""
                      : cat(Name, " = !{", llvm::join(Operands, ", "), "}"));
}

void dropModuleLines(Case &C, Picker &Pick) {
  changeModules(C, [&](Change &Edits) {
    for (StringRef Line : llvm::split(Edits.M.Text, '\n')) {
      // Without its triple, llc would compile for the machine that runs it.
      bool MayGo =
          Line.starts_with("source_filename") ||
          Line.starts_with("target datalayout") ||
          (Line.starts_with("target triple") &&
           definitionOf(C.Kind).LastStage == TargetDefinition::Optimizer) ||
          Line.starts_with("module asm") || Line.starts_with("^") ||
          Line.ltrim().starts_with("#dbg_") ||
          Line.ltrim().starts_with("uselistorder");
      if (MayGo && Pick())
        Edits.replace(Line, "");
      else if (Line.starts_with("!") && nodeId(Line) == NoNode)
        dropOperands(Line, Edits, Pick);
    }
  });
}

} // namespace miscount

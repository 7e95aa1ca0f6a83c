// Drops the module's own settings, named metadata and debug records.
#include "cases/TargetDefinition.h"
#include "reducers/IRChange.h"

namespace miscount {

using namespace ir;

/// Probes without their descriptor are invalid, though no verifier says so.
static bool describesProbesInUse(const Module &M, NodeId Descriptor) {
  Operands Tuple = M.operands(Descriptor);
  std::string Name = *Tuple[2].string();
  for (const Function &F : M.Functions)
    for (const Block &B : F.Blocks)
      for (const Instruction &I : B.Instructions)
        if (I.Probe && I.Probe->Guid == Tuple[0].Integer)
          return true;
  return M.function(Name) ||
         llvm::any_of(M.nodesOfKind(NodeKind::Subprogram), [&](NodeId Id) {
           return M.subprogram(Id).Function == Name;
         });
}

static bool isUnitInUse(const Module &M, NodeId Unit) {
  return llvm::any_of(M.nodesOfKind(NodeKind::Subprogram),
                      [&](NodeId Id) { return unitOf(M, Id) == Unit; });
}

static void dropOperands(StringRef Line, Change &Edits, Picker &Pick) {
  auto [Name, Value] = Line.split(" = !");
  std::vector<StringRef> Operands = splitList(bracketed(Value));
  size_t Count = Operands.size();
  llvm::erase_if(Operands, [&, Name = Name](StringRef Operand) {
    NodeId Node = nodeId(Operand);
    // Only some releases insist that a unit in use is listed.
    bool IsNeeded = Name == "!llvm.dbg.cu"
                        ? isUnitInUse(Edits.M, Node)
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

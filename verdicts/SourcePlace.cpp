#include "verdicts/SourcePlace.h"

namespace miscount {

/// Later passes name a part or a clone after the function that it came from.
static const ir::Function *originIn(const ir::Module &M, StringRef Symbol) {
  for (;; Symbol = Symbol.rsplit('.').first)
    if (const ir::Function *F = M.function(Symbol); F || !Symbol.contains('.'))
      return F;
}

SourcePlace sourcePlaceOf(const ir::Module &M, StringRef Symbol) {
  const ir::Function *F = originIn(M, Symbol);
  if (!F || F->Subprogram == ir::NoNode)
    return {};
  StringRef Source =
      M.node(ir::nodeId(ir::field(M.node(F->Subprogram), "file")));
  return {ir::unquote(ir::field(Source, "directory")),
          ir::unquote(ir::field(Source, "filename")),
          M.subprogram(F->Subprogram).FunctionLine};
}

SourcePlace sourcePlaceOf(const Finding &Found) {
  const Job &J = Found.Evidence.Run;
  return J.IsMIR || J.Modules.empty() || Found.Function.empty()
             ? SourcePlace()
             : sourcePlaceOf(ir::Module(J.Modules[0]), Found.Function);
}

} // namespace miscount

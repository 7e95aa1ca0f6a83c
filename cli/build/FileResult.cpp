#include "cli/build/FileResult.h"
#include "cli/build/CompileCommands.h"

namespace miscount {

/// Later passes name a part or a clone after the function that it came from.
static const ir::Function *originIn(const ir::Module &M, StringRef Symbol) {
  for (;; Symbol = Symbol.rsplit('.').first)
    if (const ir::Function *F = M.function(Symbol); F || !Symbol.contains('.'))
      return F;
}

Hit &FileResult::addHit(const Finding &Found, const KnownBug *Bug,
                        const ir::Module *M) {
  Hit &Added = Hits.emplace_back(Hit{Found.signature(), Found.Message,
                                     kindOf(Found, Bug), Bug ? Bug->Name : "",
                                     Found.Function, File});
  const ir::Function *F = M ? originIn(*M, Found.Function) : nullptr;
  if (!F || F->Subprogram == ir::NoNode)
    return Added;
  StringRef Source =
      M->node(ir::nodeId(ir::field(M->node(F->Subprogram), "file")));
  Added.File = absolutePath(ir::unquote(ir::field(Source, "filename")),
                            ir::unquote(ir::field(Source, "directory")));
  Added.Line = M->subprogram(F->Subprogram).FunctionLine;
  return Added;
}

void FileResult::addWork(const Input &Checked, const LoaderReach &Reach,
                         const Evaluation &Eval) {
  for (const auto &[Checker, Result] : Eval.Verdicts) {
    Oracles.push_back({Checker->Name.str(),
                       std::max<uint64_t>(Result.Checked, Result.applied()),
                       Result.Reason});
    llvm::append_range(Oracles.back().Skipped,
                       llvm::make_second_range(Result.Skipped));
  }
  for (const LoaderReach::Function &F : Reach.Functions) {
    FunctionResult Added{
        F.ProfileName, F.Obstacle.empty(), {}, F.Obstacle.str()};
    bool IsChanged = Checked.ChangedByCut.count(F.Symbol);
    for (const auto &[Checker, Result] : Eval.Verdicts)
      if (!IsChanged && Result.Functions.count(F.Symbol))
        Added.CheckedBy.push_back(Checker->Name.str());
    if (Added.IsAnnotated)
      Added.WhyUnchecked =
          IsChanged ? "it gets other counts from a part of the profile; try "
                      "--whole-profile"
                    : "no rule about counts applies to it";
    Functions.push_back(std::move(Added));
  }
}

} // namespace miscount

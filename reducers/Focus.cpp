// A finding in a real build names its function. Cutting straight to that spares
// a search whose every test would compile the whole file.
#include "reducers/Focus.h"
#include "reducers/IRChange.h"
#include "llvm/ADT/StringSet.h"

namespace miscount {

using Names = llvm::StringSet<>;
using CallEdges = llvm::StringMap<std::vector<StringRef>>;

static Names reachedFrom(Names Start, const CallEdges &Edges, unsigned Depth) {
  std::vector<StringRef> Front(Start.keys().begin(), Start.keys().end());
  for (; Depth && !Front.empty(); --Depth)
    for (StringRef Name : std::exchange(Front, {}))
      for (StringRef Next : Edges.lookup(Name))
        if (Start.insert(Next).second)
          Front.push_back(Next);
  return Start;
}

/// The function alone, then with what may be inlined into it, and then with
/// what may decide its counts.
static std::vector<Names> guessesFor(const ir::Module &M, StringRef Function) {
  CallEdges Callees, Callers;
  for (const ir::Function &F : M.Functions)
    for (const ir::Block &B : F.Blocks)
      for (const ir::Instruction &I : B.Instructions)
        if (!I.Callee.empty()) {
          Callees[F.Name].push_back(I.Callee);
          Callers[I.Callee].push_back(F.Name);
        }
  Names Alone{Function};
  return {Alone, reachedFrom(Alone, Callees, ~0U),
          reachedFrom(reachedFrom(Alone, Callers, 1), Callees, ~0U),
          reachedFrom(reachedFrom(Alone, Callers, ~0U), Callees, ~0U)};
}

static std::string withBodiesOf(const ir::Module &M, const Names &Kept) {
  // An alias needs the definition of its function.
  Names Aliased;
  for (StringRef Line : llvm::split(M.Text, '\n'))
    if (Line.starts_with("@") &&
        (Line.contains(" alias ") || Line.contains(" ifunc ")))
      Aliased.insert(Line.substr(Line.rfind('@')).split(',').first);
  ir::Change Edits(M);
  for (const ir::Function &F : M.Functions)
    if (!F.Blocks.empty() && !Kept.contains(F.Name) &&
        !Aliased.contains(F.Symbol))
      Edits.replace(F.Text, ir::declarationOf(F));
  return Edits.finish();
}

std::optional<Case> focusOn(const Finding &Found, const Case &C, Harness &LLVM,
                            OracleSettings Oracles) {
  constexpr size_t LargeModuleBytes = 32 << 10;
  if (C.Modules.size() != 1 || C.IsMIR || Found.Function.empty() ||
      C.Modules[0].size() < LargeModuleBytes)
    return std::nullopt;
  Observation Printed = LLVM.run({Job::Optimize, Job::Plain, C.Modules});
  if (!Printed.finished())
    return std::nullopt;
  ir::Module M(Printed.Output);
  Oracles.Only = {Found.Oracle};
  size_t Tried = 0;
  for (const Names &Kept : guessesFor(M, Found.Function)) {
    if (std::exchange(Tried, Kept.size()) == Kept.size())
      continue;
    Job Prune{Job::Optimize, Job::Plain, {withBodiesOf(M, Kept)}};
    Prune.Passes = "strip-dead-prototypes";
    Observation Pruned = LLVM.run(Prune);
    if (!Pruned.finished())
      continue;
    Case Cut = C;
    Cut.Modules = {Pruned.Output};
    Session S(LLVM);
    bool Shows = false;
    llvm::expectedToOptional(evaluate(Cut, S, Oracles))
        .value_or(Evaluation())
        .forEachFinding([&](const Finding &Other) {
          Shows |= Other.signature() == Found.signature() &&
                   Other.Function == Found.Function &&
                   (Found.WrongValues.empty() ||
                    Other.WrongValues == Found.WrongValues);
        });
    if (Shows)
      return Cut;
  }
  return std::nullopt;
}

} // namespace miscount

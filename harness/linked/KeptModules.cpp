#include "harness/linked/KeptModules.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include <list>

using namespace llvm;

namespace miscount::linked {

/// The newest first. It is never destroyed, as LLVM's statics may go before it.
static auto *Kept = new std::list<std::pair<std::string, ModuleInContext>>;

void keepModule(StringRef Text, ModuleInContext Printed) {
  // Shared debug info must not lead to the globals of one module.
  if (any_of(Printed.M->global_values(),
             std::mem_fn(&Value::isUsedByMetadata)) ||
      any_of(Printed.M->globals(),
             [](const GlobalVariable &G) { return G.hasMetadata(); }))
    return;
  // One more preparation may come between a case's own and its last twin.
  constexpr size_t MostModules = 2;
  Kept->emplace_front(Text, std::move(Printed));
  if (Kept->size() > MostModules)
    Kept->pop_back();
}

void abandonKeptModules() { Kept = new std::decay_t<decltype(*Kept)>; }

/// Copying the debug info would cost nearly as much as parsing it.
static void shareDebugInfo(const Module &M, ValueToValueMapTy &Map) {
  auto Share = [&](Metadata *Node) {
    return Node && Map.MD().try_emplace(Node, Node).second;
  };
  // Module::debug_compile_units() leaves out those that only track locations.
  if (NamedMDNode *Units = M.getNamedMetadata("llvm.dbg.cu"))
    for (MDNode *Unit : Units->operands())
      Share(Unit);
  for (const Function &F : M) {
    Share(F.getSubprogram());
    for (const Instruction &I : instructions(F))
      for (DILocation *At = I.getDebugLoc(); Share(At); At = At->getInlinedAt())
        for (DIScope *Scope = At->getScope(); Share(Scope);)
          Scope = Scope->getScope();
  }
}

/// Passes visit users in the order of their lists. A copy has the last use
/// first, and so has parsed text, but for the uses that come before a
/// definition: the parser reverses those as it resolves them.
static void orderUsesAsParsed(Module &M) {
  DenseMap<const Value *, int> Positions(M.getInstructionCount());
  int Next = 0;
  for (Function &F : M) {
    Positions[&F] = ++Next;
    for (Instruction &I : instructions(F))
      Positions[&I] = ++Next;
  }
  auto Order = [&](Value &Defined) {
    int Definition = Positions.lookup(&Defined);
    auto IsEarly = [&](const Use &U) {
      return Positions.lookup(U.getUser()) <= Definition;
    };
    if (count_if(Defined.uses(), IsEarly) < 2)
      return;
    SmallDenseMap<const Use *, int> Ranks;
    int Seen = 0;
    for (const Use &U : Defined.uses())
      Ranks[&U] = IsEarly(U) ? INT_MAX - ++Seen : ++Seen;
    Defined.sortUseList([&](const Use &A, const Use &B) {
      return Ranks.lookup(&A) < Ranks.lookup(&B);
    });
  };
  for (Function &F : M) {
    Order(F);
    for (Instruction &I : instructions(F))
      Order(I);
  }
}

ModuleInContext copyOfKeptModule(StringRef Text) {
  for (const auto &[Printed, Original] : *Kept) {
    if (Printed != Text)
      continue;
    ValueToValueMapTy Map;
    shareDebugInfo(*Original.M, Map);
    ModuleInContext Copy{Original.Context, CloneModule(*Original.M, Map)};
    orderUsesAsParsed(*Copy.M);
    return Copy;
  }
  return {};
}

} // namespace miscount::linked

#include "harness/linked/execute/Program.h"
#include "harness/linked/Linked.h"
#include "harness/linked/execute/Poison.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace miscount::linked {

using Reasons = StringMap<StringRef>;

/// Gives each function that may call one in \p Found its reason.
static void addCallers(ArrayRef<Module *> Modules, Environment &Shared,
                       Reasons &Found) {
  if (Found.empty())
    return;
  StringMap<std::vector<StringRef>> Callers;
  for (Module *M : Modules)
    for (Function &F : *M)
      for (Instruction &I : instructions(F))
        if (auto *Call = dyn_cast<CallBase>(&I); Call && Shared.hasBody(F))
          for (Function *Callee : Call->getCalledFunction()
                                      ? std::vector{Call->getCalledFunction()}
                                      : Shared.targetsOf(*Call))
            Callers[Callee->getName()].push_back(F.getName());
  for (auto Left = to_vector(Found.keys()); !Left.empty();) {
    StringRef Callee = Left.pop_back_val();
    for (StringRef Caller : Callers.lookup(Callee))
      if (Found.try_emplace(Caller, Found.lookup(Callee)).second)
        Left.push_back(Caller);
  }
}

static Expected<Reasons> obstaclesIn(ArrayRef<Module *> Modules,
                                     Environment &Shared) {
  constexpr size_t MostInstructions = 50000;
  Reasons Found;
  for (Module *M : Modules) {
    size_t Instructions = 0;
    for (const Function &F : *M)
      if (Shared.hasBody(F) &&
          (Instructions += F.getInstructionCount()) > MostInstructions)
        return failure("it is too large");
    Slice Needed = addDemands(*M, Shared);
    for (const Function &F : *M)
      if (StringRef Obstacle = Shared.hasBody(F) ? obstacleIn(F, Needed) : "";
          !Obstacle.empty())
        Found.try_emplace(F.getName(), Obstacle);
  }
  return Found;
}

Error Program::prepare(const Job &J, const DataLayout &Layout,
                       RunCounts &Result) {
  auto Context = std::make_unique<LLVMContext>();
  Context->setDiagnosticHandlerCallBack([](auto, void *) {});
  std::vector<std::unique_ptr<Module>> Parsed;
  std::vector<Module *> Sources;
  Reasons Loose;
  for (const std::string &Text : J.Modules) {
    TargetMachine *Unused = nullptr;
    if (errorToBool(parseModule(Text, *Context, {}, false, Unused)
                        .moveInto(Parsed.emplace_back())))
      return failure("the LLVM that executes it cannot read it");
    Module &M = *Sources.emplace_back(Parsed.back().get());
    StripDebugInfo(M);
    // The plan knows these by their numbers in the text.
    unsigned Unnamed = 0;
    for (GlobalValue &G : concat<GlobalValue>(M.globals(), M.aliases(),
                                              M.ifuncs(), M.functions()))
      if (!G.hasName())
        G.setName(Twine(Unnamed++));
    if (J.Plan.ComparesResults && Sources.size() == 1)
      for (const Function &F : M)
        if (StringRef Why = F.empty() ? "" : whyLoose(F); !Why.empty())
          Loose[F.getName()] = Why;
    M.setDataLayout(Layout);
  }
  Shared.emplace(J.Plan, Sources);
  Expected<Reasons> Obstacles = obstaclesIn(Sources, *Shared);
  if (!Obstacles)
    return Obstacles.takeError();
  for (const std::string &Name : J.Plan.Bodies)
    if (Obstacles->contains(Name) && !J.Plan.SkipsFunctions)
      return failure("it has " + Obstacles->lookup(Name));
  addCallers(Sources, *Shared, *Obstacles);
  addCallers(Sources[0], *Shared, Loose);
  for (StringRef Name : Obstacles->keys())
    Shared->dropBody(Name);
  for (const std::string &Root : J.Plan.Roots) {
    Result.WhySkipped.push_back(Obstacles->contains(Root)
                                    ? cat("it has ", Obstacles->lookup(Root))
                                    : "");
    Result.WhyLoose.push_back(Loose.lookup(Root).str());
  }

  auto Whole = std::make_unique<Module>("code", *Context);
  Whole->setDataLayout(Layout);
  for (auto [Index, M] : enumerate(Sources))
    Modules.push_back(
        confine(*M, *Shared, startOf(Index, ""), /*Doubts=*/!Index, *Whole));
  Shared->chooseValues();
  Parsed.clear();
  Code = {std::move(Whole), std::move(Context)};
  return Error::success();
}

} // namespace miscount::linked

// Keeps the IR as each pass leaves it.

#include "harness/linked/Linked.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LazyCallGraph.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace miscount::linked {

std::string printed(const Module &M) {
  std::string Text;
  raw_string_ostream Stream(Text);
  // The printer takes over the buffer, and is slow without one.
  Stream.SetBufferSize(4096);
  M.print(Stream, nullptr);
  Stream.flush();
  return Text;
}

namespace {

/// Copies a few functions into a module of their own, in time that does not
/// grow with the rest of theirs.
class Excerpt final : ValueMaterializer {
public:
  Excerpt(const Module &Whole, ArrayRef<std::string> Names);

  Module Part;

private:
  Value *materialize(Value *V) override;
  void copyBody(const Function &From, Function &To);

  ValueToValueMapTy Map;
  ValueMapper Mapper{Map, RF_NoModuleLevelChanges, nullptr, this};
  std::vector<std::pair<const GlobalVariable *, GlobalVariable *>> Constants;
};

class StageRecorder {
public:
  StageRecorder(const Module &M, bool IsForWeights, bool Cuts,
                Observation &Observed)
      : M(M), IsForWeights(IsForWeights), Cuts(Cuts), Observed(Observed) {}

  void before(StringRef Pass, const Any &Unit);
  void after(StringRef Pass, const PreservedAnalyses &Preserved);

private:
  std::string textOf(ArrayRef<std::string> Names) const {
    return Names.empty() ? printed(M) : printed(Excerpt(M, Names).Part);
  }

  const Module &M;
  bool IsForWeights, Cuts, IsOnModule = false;
  Observation &Observed;
  /// The functions that the last pass worked on, or none for all; and their
  /// text as it is now.
  std::vector<std::string> Functions;
  std::string Text;
};

} // namespace

Value *Excerpt::materialize(Value *V) {
  auto *Global = dyn_cast<GlobalValue>(V);
  if (!Global)
    return nullptr;
  if (auto *Signature = dyn_cast<FunctionType>(Global->getValueType())) {
    Function *Declared =
        Function::Create(Signature, GlobalValue::ExternalLinkage,
                         Global->getAddressSpace(), Global->getName(), &Part);
    if (auto *F = dyn_cast<Function>(Global)) {
      Declared->setAttributes(F->getAttributes());
      Declared->setCallingConv(F->getCallingConv());
    }
    return Declared;
  }
  auto *Declared = new GlobalVariable(
      Part, Global->getValueType(), false, GlobalValue::ExternalLinkage,
      nullptr, Global->getName(), nullptr, Global->getThreadLocalMode(),
      Global->getAddressSpace());
  if (auto *Table = dyn_cast<GlobalVariable>(Global);
      Table && Table->isConstant() && Table->hasDefinitiveInitializer())
    Constants.emplace_back(Table, Declared);
  return Declared;
}

void Excerpt::copyBody(const Function &From, Function &To) {
  for (auto [Old, New] : zip(From.args(), To.args())) {
    New.setName(Old.getName());
    Map[&Old] = &New;
  }
  for (const BasicBlock &B : From)
    Map[&B] = CloneBasicBlock(&B, Map, "", &To);
  for (Instruction &I : instructions(To)) {
    // Debug info would bring that of the whole module along.
    I.setDebugLoc({});
    I.dropDbgRecords();
    I.setMetadata(LLVMContext::MD_DIAssignID, nullptr);
    I.dropUnknownNonDebugMetadata(LLVMContext::MD_prof);
    Mapper.remapInstruction(I);
  }
  if (From.hasPersonalityFn())
    To.setPersonalityFn(Mapper.mapConstant(*From.getPersonalityFn()));
  To.setMetadata(LLVMContext::MD_prof, From.getMetadata(LLVMContext::MD_prof));
}

Excerpt::Excerpt(const Module &Whole, ArrayRef<std::string> Names)
    : Part("part", Whole.getContext()) {
  Part.setDataLayout(Whole.getDataLayout());
  for (StringRef Name : Names)
    if (const Function *F = Whole.getFunction(Name); F && !F->isDeclaration())
      copyBody(*F, *cast<Function>(Mapper.mapValue(*F)));
  // The tables that these refer to in turn stay unknown.
  for (auto [Table, Copy] : std::exchange(Constants, {})) {
    Copy->setInitializer(Mapper.mapConstant(*Table->getInitializer()));
    Copy->setConstant(true);
  }
}

/// Adds what an inliner may copy into \p Callers, or change the counts of.
static void addCallees(SetVector<const Function *> &Callers) {
  constexpr size_t MostFunctions = 64, LargestCallee = 1000;
  for (size_t Next = 0; Next < Callers.size(); ++Next)
    for (const Instruction &I : instructions(*Callers[Next]))
      if (auto *Call = dyn_cast<CallBase>(&I))
        if (const Function *Callee = Call->getCalledFunction();
            Callee && !Callee->isDeclaration() &&
            Callers.size() < MostFunctions &&
            (Callee->hasOneUse() ||
             Callee->getInstructionCount() <= LargestCallee))
          Callers.insert(Callee);
}

/// Empty for a pass on the whole module.
static std::vector<std::string> functionsOf(StringRef Pass, const Any &Unit) {
  SetVector<const Function *> Functions;
  if (const auto *F = any_cast<const Function *>(&Unit))
    Functions.insert(*F);
  if (const auto *L = any_cast<const Loop *>(&Unit))
    Functions.insert((*L)->getHeader()->getParent());
  if (const auto *Cycle = any_cast<const LazyCallGraph::SCC *>(&Unit)) {
    for (const LazyCallGraph::Node &Member : **Cycle)
      Functions.insert(&Member.getFunction());
    if (Pass.contains("Inlin"))
      addCallees(Functions);
  }
  std::vector<std::string> Names;
  for (const Function *F : Functions)
    Names.push_back(F->getName().str());
  return Names;
}

static bool onlyRunsOthers(StringRef Pass) {
  return isSpecialPass(Pass, {"PassManager", "PassAdaptor", "RepeatedPass",
                              "ModuleInlinerWrapperPass"}) ||
         Pass.starts_with("InvalidateAnalysisPass") ||
         Pass.starts_with("RequireAnalysisPass");
}

void StageRecorder::before(StringRef Pass, const Any &Unit) {
  if (!IsForWeights || onlyRunsOthers(Pass))
    return;
  IsOnModule = any_cast<const Module *>(&Unit);
  std::vector<std::string> Names;
  if (Cuts)
    Names = functionsOf(Pass, Unit);
  if (Text.empty() || Names != Functions)
    Text = textOf(Functions = std::move(Names));
}

void StageRecorder::after(StringRef Pass, const PreservedAnalyses &Preserved) {
  // Function specialisation may claim to have changed nothing.
  if ((Preserved.areAllPreserved() && !IsOnModule) || onlyRunsOthers(Pass))
    return;
  std::string Before = std::exchange(Text, textOf(Functions));
  if (Before != Text && (!Cuts || StringRef(Before).contains("!prof ")))
    Observed.Stages.push_back(
        {Pass.str(), Text, Cuts ? std::move(Before) : ""});
}

void recordStages(PassInstrumentationCallbacks &Callbacks, const Module &M,
                  bool MayCut, Observation &Observed) {
  // Printing all of a module after each function takes quadratic time.
  constexpr ptrdiff_t FewFunctions = 8;
  bool Cuts = MayCut && count_if(M, [](const Function &F) {
                          return !F.isDeclaration();
                        }) > FewFunctions;
  auto Recorder = std::make_shared<StageRecorder>(M, MayCut, Cuts, Observed);
  Callbacks.registerBeforeNonSkippedPassCallback(
      [=](StringRef Pass, const auto &Unit) { Recorder->before(Pass, Unit); });
  Callbacks.registerAfterPassCallback(
      [=](StringRef Pass, const auto &, const PreservedAnalyses &Preserved) {
        Recorder->after(Pass, Preserved);
      });
  Callbacks.registerAfterPassInvalidatedCallback(
      [=](StringRef Pass, const PreservedAnalyses &Preserved) {
        Recorder->after(Pass, Preserved);
      });
}

} // namespace miscount::linked

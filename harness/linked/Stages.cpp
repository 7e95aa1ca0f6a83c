// Keeps the IR as each pass leaves it.

#include "harness/linked/Linked.h"
#include "harness/linked/StagesInOpt.h"
#include "harness/linked/Versions.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/BranchProbabilityInfo.h"
#include "llvm/Analysis/LazyCallGraph.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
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

using Profiles = std::vector<std::pair<const Instruction *, MDNode *>>;

/// What the weight oracles go by, in a form that costs little to take.
struct Outline {
  hash_code Code = 0, Entries = 0;
  Profiles Weights;
  bool IsEntered = false;

  void add(const Function &F);
  bool operator==(const Outline &Other) const {
    return Code == Other.Code && Entries == Other.Entries &&
           Weights == Other.Weights;
  }
};

/// Copies a few functions into a module of their own, in time that does not
/// grow with the rest of theirs.
class Excerpt final : ValueMaterializer {
public:
  /// The instructions in \p Former get the profiles that it has for them.
  Excerpt(const Module &Whole, ArrayRef<std::string> Names,
          const Profiles &Former = {});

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
  StageRecorder(const Module *M, bool IsForWeights, Observation &Observed)
      : M(M), IsForWeights(IsForWeights), Observed(Observed) {}

  template <typename Reference>
  void before(StringRef Pass, const Reference &Unit);
  void after(StringRef Pass, const PreservedAnalyses &Preserved);

private:
  bool follows(const Loop &L);
  void catchUp();
  bool printsWhole() const { return Functions.empty() && !IsHuge; }
  /// \p Former is as for an Excerpt.
  std::string currentText(const Profiles &Former = {}) const;
  Outline currentOutline() const;

  const Module *M;
  bool IsForWeights, IsHuge = false;
  std::optional<bool> Cuts;
  Observation &Observed;
  /// The functions that the last pass worked on, or none for all; and their
  /// text and outline as they are now.
  std::vector<std::string> Functions;
  std::string Text;
  Outline Shape;
  /// Since the text was printed, passes have changed only what no outline has.
  bool IsTextStale = false;
  /// By function, the instructions that were looked at for its loop passes.
  StringMap<size_t> LoopWork;
  bool IsBehind = false;
};

} // namespace

void Outline::add(const Function &F) {
  if (auto Count = F.getEntryCount())
    IsEntered |= Count->getCount() > 0;
  Entries = hash_combine(Entries, &F, F.getMetadata(LLVMContext::MD_prof),
                         F.hasFnAttribute(Attribute::Cold));
  for (const Instruction &I : instructions(F)) {
    if (I.isTerminator() ? I.getNumSuccessors() != 0 : isa<SelectInst>(I))
      Code = hash_combine(
          Code, &I, hash_combine_range(I.value_op_begin(), I.value_op_end()));
    else if (auto *Call = dyn_cast<CallBase>(&I);
             Call && !isa<IntrinsicInst>(I))
      Code = hash_combine(Code, I.getParent(), Call->getCalledOperand());
    if (MDNode *Profile = I.getMetadata(LLVMContext::MD_prof))
      Weights.emplace_back(&I, Profile);
  }
}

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

Excerpt::Excerpt(const Module &Whole, ArrayRef<std::string> Names,
                 const Profiles &Former)
    : Part("part", Whole.getContext()) {
  Part.setDataLayout(Whole.getDataLayout());
  for (StringRef Name : Names)
    if (const Function *F = Whole.getFunction(Name); F && !F->isDeclaration())
      copyBody(*F, *cast<Function>(Mapper.mapValue(*F)));
  for (auto [I, Profile] : Former)
    if (Value *Copy = Map.lookup(I))
      cast<Instruction>(Copy)->setMetadata(LLVMContext::MD_prof, Profile);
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
template <typename Reference>
static std::vector<std::string> functionsOf(StringRef Pass,
                                            const Reference &Unit) {
  SetVector<const Function *> Functions;
  if (const auto *F = unitAs<Function>(Unit))
    Functions.insert(F);
  if (const auto *L = unitAs<Loop>(Unit))
    Functions.insert(L->getHeader()->getParent());
  if (const auto *Cycle = unitAs<LazyCallGraph::SCC>(Unit)) {
    for (const LazyCallGraph::Node &Member : *Cycle)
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

static size_t instructionsIn(const Module &M) {
  size_t Count = 0;
  for (const Function &F : M)
    Count += F.getInstructionCount();
  return Count;
}

/// Printing all of a module after each function takes quadratic time, and its
/// debug info costs more than its code.
static bool isWorthCutting(const Module &M) {
  constexpr ptrdiff_t FewFunctions = 8;
  constexpr size_t FewInstructions = 1500;
  return count_if(M, [](const Function &F) { return !F.isDeclaration(); }) >
             FewFunctions ||
         instructionsIn(M) > FewInstructions;
}

std::string StageRecorder::currentText(const Profiles &Former) const {
  if (printsWhole())
    return printed(*M);
  std::vector<std::string> Names = Functions;
  // Of a huge module, even a pass on all of it shows only what has weights.
  for (const Instruction *I : make_first_range(Shape.Weights))
    if (StringRef Name = I->getFunction()->getName();
        Functions.empty() && (Names.empty() || Names.back() != Name))
      Names.push_back(Name.str());
  return printed(Excerpt(*M, Names, Former).Part);
}

Outline StageRecorder::currentOutline() const {
  Outline Now;
  if (Functions.empty())
    for (const Function &F : *M)
      Now.add(F);
  for (StringRef Name : Functions)
    if (const Function *F = M->getFunction(Name))
      Now.add(*F);
  return Now;
}

/// Each pass on each loop costs a look at the whole function, which is
/// quadratic.
bool StageRecorder::follows(const Loop &L) {
  constexpr size_t MostWork = 3'000'000;
  const Function &F = *L.getHeader()->getParent();
  size_t &Work = LoopWork[F.getName()];
  if (Work <= MostWork)
    Work += F.getInstructionCount();
  return Work <= MostWork;
}

/// Gives the loop passes that were not followed one stage.
void StageRecorder::catchUp() {
  if (!std::exchange(IsBehind, false))
    return;
  Outline Old = std::exchange(Shape, currentOutline());
  if (Text.empty() || Shape == Old) {
    IsTextStale = true;
    return;
  }
  std::string Before = std::exchange(Text, currentText());
  IsTextStale = false;
  Observed.Stages.push_back({Stage::Unfollowed.str(), Text, std::move(Before)});
}

template <typename Reference>
void StageRecorder::before(StringRef Pass, const Reference &Unit) {
  if (const auto *Whole = unitAs<Module>(Unit))
    M = Whole;
  if (!IsForWeights || onlyRunsOthers(Pass))
    return;
  if (const auto *L = unitAs<Loop>(Unit);
      L && Cuts == true && !follows(*L) &&
      functionsOf(Pass, Unit) == Functions) {
    IsBehind = true;
    return;
  }
  catchUp();
  bool IsFirst = !Cuts;
  if (IsFirst)
    Cuts = isWorthCutting(*M);
  std::vector<std::string> Names;
  if (*Cuts)
    Names = functionsOf(Pass, Unit);
  if (IsFirst || Names != Functions) {
    Functions = std::move(Names);
    constexpr size_t ManyInstructions = 5000;
    if (*Cuts && Functions.empty())
      IsHuge |= instructionsIn(*M) > ManyInstructions;
    Shape = currentOutline();
    Text.clear();
  }
  // Most functions of a real module have no samples.
  if (Text.empty() && (!*Cuts || !Shape.Weights.empty() || Shape.IsEntered)) {
    Text = currentText();
    IsTextStale = false;
  }
}

static bool keepsAnalyses(const PreservedAnalyses &Preserved) {
  return Preserved.allAnalysesInSetPreserved<CFGAnalyses>() ||
         Preserved.allAnalysesInSetPreserved<AllAnalysesOn<Function>>() ||
         Preserved.getChecker<BranchProbabilityAnalysis>().preserved() ||
         Preserved.getChecker<BlockFrequencyAnalysis>().preserved();
}

void StageRecorder::after(StringRef Pass, const PreservedAnalyses &Preserved) {
  if (IsBehind && Pass.contains("FunctionToLoopPassAdaptor"))
    catchUp();
  if (onlyRunsOthers(Pass) || IsBehind)
    return;
  // A pass that touches only metadata may claim to have changed nothing, and so
  // may function specialisation.
  Outline Old =
      std::exchange(Shape, IsForWeights ? currentOutline() : Outline());
  if (Shape == Old && Preserved.areAllPreserved())
    return;
  if (Cuts != true) {
    if (std::string Before = std::exchange(Text, currentText()); Before != Text)
      Observed.Stages.push_back(
          {Pass.str(), Text, "", keepsAnalyses(Preserved)});
    return;
  }
  if (Text.empty() || (Shape == Old && !printsWhole())) {
    IsTextStale = true;
    return;
  }
  if (IsTextStale && Shape.Code == Old.Code && Shape.Entries == Old.Entries)
    Text = currentText(Old.Weights);
  IsTextStale = false;
  std::string Before = std::exchange(Text, currentText());
  if (!(Shape == Old) && Before != Text)
    Observed.Stages.push_back(
        {Pass.str(), Text, std::move(Before), keepsAnalyses(Preserved)});
}

static void attach(const std::shared_ptr<StageRecorder> &Recorder,
                   PassInstrumentationCallbacks &Callbacks) {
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

void recordStages(PassInstrumentationCallbacks &Callbacks, const Module &M,
                  bool MayCut, Observation &Observed) {
  attach(std::make_shared<StageRecorder>(&M, MayCut, Observed), Callbacks);
}

void recordStagesInOpt(PassInstrumentationCallbacks &Callbacks,
                       Observation &Observed) {
  // The first pass is on the module, even if it only runs others.
  attach(std::make_shared<StageRecorder>(nullptr, true, Observed), Callbacks);
}

} // namespace miscount::linked

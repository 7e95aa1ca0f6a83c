// A user's plugin, with passes that keep what a program does. They mend the
// counts only if asked to.

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/ProfDataUtils.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

static cl::opt<bool> Mends("transform-mends");
/// The pass to add to whole pipelines.
static cl::opt<std::string> Added("transform-by");

/// Zero if it has none.
static uint64_t countOf(const Instruction &I) {
  auto *Call = dyn_cast<CallInst>(&I);
  uint64_t Count = 0;
  return Call && Call->getCalledFunction() && !Call->isMustTailCall() &&
                 Call->extractProfTotalWeight(Count)
             ? Count
             : 0;
}

/// Null if no call that \p IsWanted has a count.
static CallInst *hottestCall(Function &F,
                             function_ref<bool(CallInst &)> IsWanted) {
  CallInst *Hottest = nullptr;
  for (Instruction &I : instructions(F))
    if (countOf(I) > (Hottest ? countOf(*Hottest) : 0) &&
        IsWanted(cast<CallInst>(I)))
      Hottest = &cast<CallInst>(I);
  return Hottest;
}

namespace {

/// Negates the condition of each branch, and swaps its successors.
struct InvertPass : PassInfoMixin<InvertPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &) {
    for (BasicBlock &B : F)
      if (auto *Branch = dyn_cast<BranchInst>(B.getTerminator());
          Branch && Branch->isConditional()) {
        Branch->setCondition(
            IRBuilder<>(Branch).CreateNot(Branch->getCondition()));
        Branch->swapSuccessors();
        // That has swapped the weights too.
        if (!Mends)
          Branch->swapProfMetadata();
      }
    return PreservedAnalyses::none();
  }
};

/// Gives the hottest call in each function a copy of its callee. The name must
/// not earn it an inliner's excuses.
struct InlineCopyPass : PassInfoMixin<InlineCopyPass> {
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    for (Function *F : to_vector(make_pointer_range(M))) {
      CallInst *Call = hottestCall(*F, [&](CallInst &Each) {
        Function *Callee = Each.getCalledFunction();
        return Callee != F && Callee->hasExactDefinition() &&
               Callee->getEntryCount() && !Callee->isVarArg() &&
               none_of(*Callee, std::mem_fn(&BasicBlock::hasAddressTaken));
      });
      if (!Call)
        continue;
      Function *Callee = Call->getCalledFunction();
      ValueToValueMapTy Map;
      Function *Copy = CloneFunction(Callee, Map);
      Copy->setLinkage(GlobalValue::InternalLinkage);
      Copy->setComdat(nullptr);
      Call->setCalledFunction(Copy);
      if (!Mends)
        continue;
      auto Entries = int64_t(Callee->getEntryCount()->getCount());
      int64_t Moved = std::min<int64_t>(countOf(*Call), Entries);
      updateProfileCallee(Callee, -Moved);
      updateProfileCallee(Copy, Moved - Entries);
    }
    return PreservedAnalyses::none();
  }
};

/// Puts a copy of the hottest call on each side of a new branch.
struct UnrollCallPass : PassInfoMixin<UnrollCallPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &) {
    CallInst *Call = hottestCall(F, [](CallInst &Each) {
      return !Each.cannotDuplicate() && !Each.doesNotReturn();
    });
    if (!Call)
      return PreservedAnalyses::all();
    IRBuilder<> Builder(Call);
    Value *Flag = F.getParent()->getOrInsertGlobal("flag", Builder.getInt1Ty());
    Instruction *Then = nullptr, *Else = nullptr;
    SplitBlockAndInsertIfThenElse(Builder.CreateLoad(Builder.getInt1Ty(), Flag),
                                  Call->getIterator(), &Then, &Else);
    setBranchWeights(
        *Then->getParent()->getSinglePredecessor()->getTerminator(), {1, 1},
        /*IsExpected=*/false);
    PHINode *Result = nullptr;
    if (!Call->use_empty()) {
      Result = PHINode::Create(Call->getType(), 2, "", Call->getIterator());
      Call->replaceAllUsesWith(Result);
    }
    for (Instruction *End : {Then, Else}) {
      auto *Copy = cast<CallInst>(Call->clone());
      Copy->insertBefore(End->getIterator());
      if (Mends)
        Copy->updateProfWeight(1, 2);
      if (Result)
        Result->addIncoming(Copy, End->getParent());
    }
    Call->eraseFromParent();
    return PreservedAnalyses::none();
  }
};

/// Swaps the first and the last case of each switch.
struct ReorderCasesPass : PassInfoMixin<ReorderCasesPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &) {
    for (BasicBlock &B : F)
      if (auto *Switch = dyn_cast<SwitchInst>(B.getTerminator());
          Switch && Switch->getNumCases() > 1) {
        auto First = Switch->case_begin(), Last = std::prev(Switch->case_end());
        ConstantInt *Value = First->getCaseValue();
        BasicBlock *To = First->getCaseSuccessor();
        First->setValue(Last->getCaseValue());
        First->setSuccessor(Last->getCaseSuccessor());
        Last->setValue(Value);
        Last->setSuccessor(To);
        if (SmallVector<uint32_t> Weights;
            Mends && extractBranchWeights(*Switch, Weights)) {
          std::swap(Weights[1], Weights.back());
          setBranchWeights(*Switch, Weights, /*IsExpected=*/false);
        }
      }
    return PreservedAnalyses::none();
  }
};

struct ForgetEntriesPass : PassInfoMixin<ForgetEntriesPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &) {
    if (!Mends)
      F.setEntryCount(0);
    return PreservedAnalyses::all();
  }
};

/// Marks functions as cold, and if it mends only those that never ran.
struct ChillPass : PassInfoMixin<ChillPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &) {
    if (!Mends || !F.getEntryCount())
      F.addFnAttr(Attribute::Cold);
    return PreservedAnalyses::all();
  }
};

} // namespace

static bool addPass(StringRef Name, ModulePassManager &Passes) {
  if (Name == "invert")
    Passes.addPass(createModuleToFunctionPassAdaptor(InvertPass()));
  else if (Name == "copy")
    Passes.addPass(InlineCopyPass());
  else if (Name == "duplicate")
    Passes.addPass(createModuleToFunctionPassAdaptor(UnrollCallPass()));
  else if (Name == "reorder")
    Passes.addPass(createModuleToFunctionPassAdaptor(ReorderCasesPass()));
  else if (Name == "forget")
    Passes.addPass(createModuleToFunctionPassAdaptor(ForgetEntriesPass()));
  else if (Name == "chill")
    Passes.addPass(createModuleToFunctionPassAdaptor(ChillPass()));
  else
    return false;
  return true;
}

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "transform", "1", [](PassBuilder &Builder) {
            Builder.registerPipelineParsingCallback(
                [](StringRef Name, ModulePassManager &Passes, auto) {
                  return addPass(Name, Passes);
                });
            Builder.registerOptimizerEarlyEPCallback(
                [](ModulePassManager &Passes, auto, auto) {
                  addPass(Added, Passes);
                });
          }};
}

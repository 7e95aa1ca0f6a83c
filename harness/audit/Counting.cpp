#include "harness/audit/Counting.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include <sys/mman.h>

using namespace llvm;

namespace miscount::audit {

static GlobalVariable *addVariable(Module &M, Type *Held, StringRef Name) {
  return new GlobalVariable(M, Held, false, GlobalValue::InternalLinkage,
                            Constant::getNullValue(Held), Name);
}

static Function *addFunction(Module &M, FunctionType *Signature, StringRef Name,
                             IRBuilder<> &Build) {
  Function *F =
      Function::Create(Signature, GlobalValue::InternalLinkage, Name, M);
  F->setDoesNotThrow();
  Build.SetInsertPoint(BasicBlock::Create(M.getContext(), "", F));
  return F;
}

/// Calls a function of the C library.
static Value *call(IRBuilder<> &Build, Type *Result, StringRef Name,
                   ArrayRef<Value *> Arguments) {
  Module &M = *Build.GetInsertBlock()->getModule();
  if (GlobalValue *Taken = M.getNamedValue(Name);
      Taken && Taken->hasLocalLinkage())
    Taken->setName(Name + ".own");
  SmallVector<Type *> Types;
  for (Value *Argument : Arguments)
    Types.push_back(Argument->getType());
  return Build.CreateCall(
      M.getOrInsertFunction(Name, FunctionType::get(Result, Types, false)),
      Arguments);
}

/// Goes on in a block that runs if \p Condition holds. Returns the one after
/// it.
static BasicBlock *beginIf(IRBuilder<> &Build, Value *Condition) {
  Function *F = Build.GetInsertBlock()->getParent();
  auto *Then = BasicBlock::Create(F->getContext(), "", F);
  auto *Join = BasicBlock::Create(F->getContext(), "", F);
  Build.CreateCondBr(Condition, Then, Join);
  Build.SetInsertPoint(Then);
  Build.SetInsertPoint(Build.CreateBr(Join));
  return Join;
}

Counting::Counting(Module &M, StringRef Stem, uint32_t Counters)
    : M(M), Own(addVariable(M, PointerType::get(M.getContext(), 0),
                            "miscount.counters")) {
  Own->setThreadLocal(true);
  defineAttach(Stem, Counters);
}

/// Attach(At) maps a new file, at that address unless it is null, and returns
/// the thread's counters.
void Counting::defineAttach(StringRef Stem, uint32_t Counters) {
  IRBuilder<> Build(M.getContext());
  PointerType *Pointer = Build.getPtrTy();
  Type *Int = Build.getInt32Ty();
  Constant *Null = ConstantPointerNull::get(Pointer);
  // These take the counts when no file can be made, as after the audit.
  GlobalVariable *Spare = addVariable(
      M, ArrayType::get(Build.getInt64Ty(), Counters), "miscount.spare");
  GlobalVariable *KnowsForks =
      addVariable(M, Build.getInt8Ty(), "miscount.forks");
  Attach = Function::Create(FunctionType::get(Pointer, {Pointer}, false),
                            GlobalValue::InternalLinkage, "miscount.attach", M);
  Attach->setDoesNotThrow();

  // The frames that a child inherits hold the address, so that has to stay.
  Function *InChild = addFunction(
      M, FunctionType::get(Build.getVoidTy(), false), "miscount.child", Build);
  Value *Inherited = Build.CreateLoad(Pointer, Own);
  BasicBlock *Join =
      beginIf(Build, Build.CreateAnd(Build.CreateIsNotNull(Inherited),
                                     Build.CreateICmpNE(Inherited, Spare)));
  Build.CreateCall(Attach, Inherited);
  Build.SetInsertPoint(Join);
  Build.CreateRetVoid();

  Build.SetInsertPoint(BasicBlock::Create(M.getContext(), "", Attach));
  Value *At = Attach->getArg(0);
  Constant *Template =
      ConstantDataArray::getString(M.getContext(), cat(Stem, ".XXXXXX"));
  Value *Path = Build.CreateAlloca(Template->getType());
  Build.CreateStore(Template, Path);
  // The library may call back into this module, which then counts nothing.
  Build.CreateStore(Spare, Own);
  Value *ErrorPlace = call(Build, Pointer, "__errno_location", {});
  Value *Error = Build.CreateLoad(Int, ErrorPlace);
  Value *File = call(Build, Int, "mkstemp", Path);
  Value *Bytes = Build.getInt64(uint64_t(Counters) * 8);
  call(Build, Int, "ftruncate", {File, Bytes});
  Value *Mapped = call(
      Build, Pointer, "mmap",
      {At, Bytes, Build.getInt32(PROT_READ | PROT_WRITE),
       Build.CreateSelect(Build.CreateIsNull(At), Build.getInt32(MAP_SHARED),
                          Build.getInt32(MAP_SHARED | MAP_FIXED)),
       File, Build.getInt64(0)});
  call(Build, Int, "close", File);

  Join = beginIf(Build, Build.CreateIsNull(Build.CreateAtomicRMW(
                            AtomicRMWInst::Xchg, KnowsForks, Build.getInt8(1),
                            Align(), AtomicOrdering::Monotonic)));
  // A linker has picked its archives by now, and pthread_atfork is in one.
  auto *Handle =
      cast<GlobalValue>(M.getOrInsertGlobal("__dso_handle", Build.getInt8Ty()));
  Handle->setVisibility(GlobalValue::HiddenVisibility);
  call(Build, Int, "__register_atfork", {Null, Null, InChild, Handle});
  Build.SetInsertPoint(Join);
  Value *Counts = Build.CreateSelect(
      Build.CreateICmpEQ(Build.CreatePtrToInt(Mapped, Build.getInt64Ty()),
                         Build.getInt64(-1)),
      Spare, Mapped);
  Build.CreateStore(Counts, Own);
  Build.CreateStore(Error, ErrorPlace);
  Build.CreateRet(Counts);
}

/// The number of the way that \p Site is about to take.
static Value *wayOf(Instruction &Site, IRBuilder<> &Build) {
  Build.SetInsertPoint(&Site);
  auto *Switch = dyn_cast<SwitchInst>(&Site);
  if (!Switch)
    return Build.CreateZExt(
        Build.CreateNot(Build.CreateFreeze(Site.getOperand(0))),
        Build.getInt64Ty());
  // A second switch tells the cases apart, and leaves the edges of this one.
  BasicBlock *Head = Site.getParent(), *Tail = Head->splitBasicBlock(&Site);
  Head->getTerminator()->eraseFromParent();
  Build.SetInsertPoint(&Site);
  PHINode *Way = Build.CreatePHI(Build.getInt64Ty(), Site.getNumSuccessors());
  Way->addIncoming(Build.getInt64(0), Head);
  auto *Twin = SwitchInst::Create(Switch->getCondition(), Tail,
                                  Switch->getNumCases(), Head);
  for (auto Case : Switch->cases()) {
    auto *Arm =
        BasicBlock::Create(Site.getContext(), "", Head->getParent(), Tail);
    IRBuilder<>(Arm).CreateBr(Tail);
    Twin->addCase(Case.getCaseValue(), Arm);
    Way->addIncoming(Build.getInt64(Case.getSuccessorIndex()), Arm);
  }
  return Way;
}

void Counting::addTo(Function &F, ArrayRef<Instruction *> Sites,
                     const AuditedFunction &Listed) {
  if (Sites.empty())
    return;
  // The function's own slots have to stay in its first block.
  BasicBlock &Entry = F.getEntryBlock();
  Instruction *Start = &*Entry.getFirstNonPHIOrDbgOrAlloca();
  for (Instruction &I : make_early_inc_range(Entry))
    if (auto *Slot = dyn_cast<AllocaInst>(&I);
        Slot && Slot->isStaticAlloca() && Start->comesBefore(Slot))
      Slot->moveBefore(Entry, Entry.begin());
  IRBuilder<> Build(Start);
  Value *Known = Build.CreateLoad(Build.getPtrTy(), Own);
  Build.SetInsertPoint(SplitBlockAndInsertIfThen(
      Build.CreateIsNull(Known), Start->getIterator(), /*Unreachable=*/false,
      MDBuilder(M.getContext()).createUnlikelyBranchWeights()));
  Instruction *Attached =
      Build.CreateCall(Attach, ConstantPointerNull::get(Build.getPtrTy()));
  Build.SetInsertPoint(Start);
  PHINode *Counts = Build.CreatePHI(Build.getPtrTy(), 2);
  Counts->addIncoming(Known, &Entry);
  Counts->addIncoming(Attached, Attached->getParent());

  Type *Count = Build.getInt64Ty();
  for (auto [I, Site] : zip(Sites, Listed.Sites)) {
    Value *Way = wayOf(*I, Build);
    Value *Counter = Build.CreateGEP(
        Count, Build.CreateConstGEP1_32(Count, Counts, Site.FirstCounter), Way);
    Build.CreateStore(
        Build.CreateAdd(Build.CreateLoad(Count, Counter), Build.getInt64(1)),
        Counter);
  }
}

} // namespace miscount::audit

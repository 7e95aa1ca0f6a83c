#include "harness/linked/execute/Confine.h"
#include "harness/linked/execute/Poison.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/MD5.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

using namespace llvm;

namespace miscount::linked {

namespace {

class Confiner {
public:
  Confiner(Environment &Shared, Module &Into)
      : Shared(Shared), Into(Into), Build(Into.getContext()) {}
  ConfinedModule confine(Module &M, StringRef Prefix, bool Doubts);

private:
  Value *number(Value *V);
  Value *number(uint64_t Constant) { return Build.getInt64(Constant); }
  Value *fromNumber(Value *Number, Type *Wanted);
  template <typename... Numbers, typename... Values>
  Value *hook(uint64_t (*Hook)(Numbers...), Values... Arguments);
  /// Returns the number of the first of \p Count new counters.
  uint64_t addCounters(RunCounter First, unsigned Count = 1);
  Constant *confined(Constant *C);
  void addContents(GlobalVariable &Table);

  Type *plainType(Type *Of) { return isPlain(Of) ? Of : Build.getInt8Ty(); }
  /// Hands each scalar of \p V to \p Hook.
  void show(uint64_t (*Hook)(uint64_t), Value *V);
  void leaveOutUnlisted(BasicBlock &B);
  void addStart(Function &Root, const Twine &Name);

  void countBlock(BasicBlock &B, RunCounter At);
  Value *callOf(Function *Callee, CallBase &Call);
  Value *dispatch(CallBase &Call);
  void confineCall(CallBase &Call);
  void confineInstruction(Instruction &I);
  void leave(Instruction &Terminator);
  Function *newFunction(FunctionType *Signature, const Twine &Name);

  Environment &Shared;
  Module &Into;
  IRBuilder<> Build;
  ConfinedModule Result;
  DenseMap<Function *, Function *> Copies;
  /// The first counter of each invoke's ways, and each indirect call's targets.
  DenseMap<Instruction *, uint64_t> Ways, Targets;
  /// The position of each of the source's selects and indirect calls in its
  /// block.
  DenseMap<Instruction *, unsigned> Selects, IndirectCalls;
  SmallPtrSet<GlobalVariable *, 8> Tables;
};

} // namespace

Value *Confiner::number(Value *V) {
  return V->getType()->isPointerTy()
             ? Build.CreatePtrToInt(V, Build.getInt64Ty())
             : Build.CreateZExtOrTrunc(V, Build.getInt64Ty());
}

Value *Confiner::fromNumber(Value *Number, Type *Wanted) {
  if (!isPlain(Wanted))
    return PoisonValue::get(Wanted);
  if (auto *Vector = dyn_cast<FixedVectorType>(Wanted))
    return Build.CreateVectorSplat(
        Vector->getNumElements(), fromNumber(Number, Vector->getElementType()));
  return Wanted->isPointerTy()         ? Build.CreateIntToPtr(Number, Wanted)
         : Wanted->isIntegerTy()       ? Build.CreateZExtOrTrunc(Number, Wanted)
         : Wanted->isFloatingPointTy() ? Build.CreateSIToFP(Number, Wanted)
                                       : Constant::getNullValue(Wanted);
}

template <typename... Numbers, typename... Values>
Value *Confiner::hook(uint64_t (*Hook)(Numbers...), Values... Arguments) {
  static_assert(sizeof...(Numbers) == sizeof...(Values));
  SmallVector<Type *, 3> Parameters(sizeof...(Values), Build.getInt64Ty());
  return Build.CreateCall(
      FunctionType::get(Build.getInt64Ty(), Parameters, false),
      fromNumber(number(reinterpret_cast<uintptr_t>(Hook)), Build.getPtrTy()),
      {number(Arguments)...});
}

void Confiner::show(uint64_t (*Hook)(uint64_t), Value *V) {
  Type *Of = V->getType();
  if (!isPlain(Of))
    return;
  if (auto *Vector = dyn_cast<FixedVectorType>(Of))
    for (unsigned Lane = 0; Lane < Vector->getNumElements(); ++Lane)
      show(Hook, Build.CreateExtractElement(V, Lane));
  else if (Of->isStructTy())
    for (unsigned Field = 0; Field < Of->getStructNumElements(); ++Field)
      show(Hook, Build.CreateExtractValue(V, Field));
  else if (Of->isFloatingPointTy())
    // A NaN may have any bits.
    hook(Hook,
         Build.CreateBitCast(Build.CreateSelect(Build.CreateFCmpUNO(V, V),
                                                ConstantFP::getNaN(Of), V),
                             Build.getIntNTy(Of->getScalarSizeInBits())));
  else if (Of->isIntOrPtrTy())
    hook(Hook, V);
}

uint64_t Confiner::addCounters(RunCounter First, unsigned Count) {
  for (unsigned Added = 0; Added < Count; ++Added, ++First.Index)
    Result.Counters.push_back(First);
  return Result.Counters.size() - Count;
}

/// \p C with numbers for globals, and zero for all that has no fixed value.
Constant *Confiner::confined(Constant *C) {
  if (auto *Global = dyn_cast<GlobalValue>(C)) {
    if (auto *Table = dyn_cast<GlobalVariable>(C))
      addContents(*Table);
    return ConstantExpr::getIntToPtr(Build.getInt64(Shared.addressOf(*Global)),
                                     C->getType());
  }
  if (isa<ConstantData>(C) && !isa<UndefValue>(C))
    return C;
  if (!isa<ConstantExpr, ConstantAggregate>(C))
    return Constant::getNullValue(C->getType());
  SmallVector<Constant *> Operands;
  for (Value *Operand : C->operands())
    Operands.push_back(confined(cast<Constant>(Operand)));
  if (auto *Expression = dyn_cast<ConstantExpr>(C))
    return Expression->getWithOperands(Operands);
  if (auto *Struct = dyn_cast<StructType>(C->getType()))
    return ConstantStruct::get(Struct, Operands);
  if (auto *Array = dyn_cast<ArrayType>(C->getType()))
    return ConstantArray::get(Array, Operands);
  return ConstantVector::get(Operands);
}

void Confiner::addContents(GlobalVariable &Table) {
  if (!Table.isConstant() || !Table.hasDefinitiveInitializer() ||
      !Tables.insert(&Table).second)
    return;
  const DataLayout &Layout = Into.getDataLayout();
  Constant *Contents = confined(Table.getInitializer());
  uint64_t Bytes = Layout.getTypeAllocSize(Table.getValueType());
  uint64_t Start = Shared.addressOf(Table), Line = AddressBook::LineBytes;
  if (Bytes > AddressBook::LargestGlobal)
    Shared.WhySampled = "a constant is too large";
  for (uint64_t At = 0; At < std::min(Bytes, AddressBook::LargestGlobal);
       At += 8)
    if (auto *Word = dyn_cast_or_null<ConstantInt>(ConstantFoldLoadFromConst(
            Contents, Build.getInt64Ty(), APInt(64, At), Layout)))
      Result.Constants[Start + At / Line * Line][At % Line / 8] =
          Word->getZExtValue();
    else
      Shared.WhySampled = "a constant cannot be read";
}

void Confiner::countBlock(BasicBlock &B, RunCounter At) {
  auto Numbered = [&](RunCounter::KindType Kind, uint32_t Index = 0) {
    return RunCounter{Kind, At.Function, At.Block, Index};
  };
  for (Instruction &I : B) {
    if (Selects.contains(&I) && Shared.isCounted(cast<SelectInst>(I))) {
      Build.SetInsertPoint(&I);
      // The first counter takes what is not wanted.
      hook(Sandbox::count,
           Build.CreateMul(number(I.getOperand(0)),
                           number(addCounters(Numbered(RunCounter::SelectTrue,
                                                       Selects.lookup(&I))))));
    }
    if (IndirectCalls.contains(&I)) {
      auto *Call = cast<CallBase>(&I);
      Targets[Call] = Result.Counters.size();
      for (Function *Callee : Shared.targetsOf(*Call))
        Result.Counters.push_back({RunCounter::Target, At.Function, At.Block,
                                   IndirectCalls.lookup(Call),
                                   Callee->getName().str()});
    }
  }

  Instruction *Last = B.getTerminator();
  Build.SetInsertPoint(Last);
  if (unsigned Count = Last->getNumSuccessors(); Count > 1) {
    uint64_t First = Ways[Last] = addCounters(Numbered(RunCounter::Way), Count);
    Value *Way = number(First);
    if (auto *Switch = dyn_cast<SwitchInst>(Last))
      for (auto Case : Switch->cases())
        Way = Build.CreateSelect(
            Build.CreateICmpEQ(Switch->getCondition(), Case.getCaseValue()),
            number(First + Case.getSuccessorIndex()), Way);
    else if (!isa<InvokeInst>(Last))
      Way = Build.CreateSub(number(First + 1), number(Last->getOperand(0)));
    if (!isa<InvokeInst>(Last))
      hook(Sandbox::count, Way);
  }
  Build.SetInsertPoint(&B, B.getFirstInsertionPt());
  hook(Sandbox::count, addCounters(At));
}

/// What \p Call does if it goes to \p Callee, which is null if unknown.
Value *Confiner::callOf(Function *Callee, CallBase &Call) {
  if (Function *Copy = Copies.lookup(Callee)) {
    SmallVector<Value *> Arguments;
    for (auto [Parameter, Given] : zip(Copy->args(), Call.args()))
      Arguments.push_back(isPlain(Given->getType()) ? Given.get()
                                                    : Build.getInt8(0));
    Value *Returned = Build.CreateCall(Copy, Arguments);
    return isPlain(Call.getType()) ? Returned
                                   : PoisonValue::get(Call.getType());
  }
  if (!Call.onlyReadsMemory() && !(Callee && Callee->onlyReadsMemory())) {
    hook(Sandbox::passOut, MD5Hash(Callee ? Callee->getName() : ""));
    // A pass may drop the arguments that a callee does not use.
    if (Shared.ComparesResults)
      for (Value *Argument : Call.args())
        show(Sandbox::passOut, Argument);
  }
  if (isa<InvokeInst>(Call) && !Call.doesNotThrow())
    hook(Sandbox::raise, hook(Sandbox::choose, Shared.exception(Callee)));
  if (Call.getType()->isVoidTy())
    return nullptr;
  return fromNumber(hook(Sandbox::choose, Shared.result(Call, Callee)),
                    Call.getType());
}

/// Compares the pointer with each target, so that no code jumps through it.
Value *Confiner::dispatch(CallBase &Call) {
  std::vector<Function *> Callees = Shared.targetsOf(Call);
  BasicBlock *Head = Call.getParent(), *Tail = Head->splitBasicBlock(&Call);
  Head->getTerminator()->eraseFromParent();
  Build.SetInsertPoint(&Call);
  PHINode *Returned = Call.getType()->isVoidTy() || !isPlain(Call.getType())
                          ? nullptr
                          : Build.CreatePHI(Call.getType(), 0);
  auto AddArm = [&](Function *Callee, uint64_t Count) {
    auto *Arm = BasicBlock::Create(Into.getContext(), "", Tail->getParent());
    Build.SetInsertPoint(Arm);
    hook(Sandbox::count, Count);
    Value *Given = callOf(Callee, Call);
    Build.CreateBr(Tail);
    if (Returned)
      Returned->addIncoming(Given, Arm);
    return Arm;
  };
  BasicBlock *Unknown = AddArm(nullptr, 0);
  // Below the heap lie null, variables, and functions of other types.
  Build.SetInsertPoint(Unknown->getTerminator());
  hook(Sandbox::doubt, Build.CreateICmpULT(number(Call.getCalledOperand()),
                                           number(AddressBook::Heap)));
  Build.SetInsertPoint(Head);
  SwitchInst *Choice =
      Build.CreateSwitch(number(Call.getCalledOperand()), Unknown);
  uint64_t Count = Targets.lookup(&Call);
  for (Function *Callee : Callees)
    Choice->addCase(Build.getInt64(Shared.addressOf(*Callee)),
                    AddArm(Callee, Count++));
  Build.SetInsertPoint(&Call);
  return Returned;
}

void Confiner::confineCall(CallBase &Call) {
  Value *Returned = nullptr;
  if (isHint(Call)) {
    if (!Call.getType()->isVoidTy())
      Returned = Call.getArgOperand(0)->getType() == Call.getType()
                     ? Call.getArgOperand(0)
                     : Constant::getNullValue(Call.getType());
  } else if (auto *Bulk = dyn_cast<MemIntrinsic>(&Call)) {
    hook(isa<MemSetInst>(Bulk) ? Sandbox::fill : Sandbox::copy,
         Bulk->getArgOperand(0), Bulk->getArgOperand(1), Bulk->getLength());
  } else if (isa<IntrinsicInst>(Call)) {
    Returned = Build.CreateCall(
        Into.getOrInsertFunction(Call.getCalledFunction()->getName(),
                                 Call.getFunctionType()),
        SmallVector<Value *>(Call.args()));
  } else {
    Returned = Targets.count(&Call) ? dispatch(Call)
                                    : callOf(Call.getCalledFunction(), Call);
  }
  if (!Call.getType()->isVoidTy())
    Call.replaceAllUsesWith(Returned ? Returned
                                     : PoisonValue::get(Call.getType()));
  if (auto *Invoke = dyn_cast<InvokeInst>(&Call)) {
    Value *Threw = hook(Sandbox::land);
    hook(Sandbox::count, Build.CreateAdd(Threw, number(Ways.lookup(Invoke))));
    Build.CreateCondBr(Build.CreateIsNotNull(Threw), Invoke->getUnwindDest(),
                       Invoke->getNormalDest());
  }
  Call.eraseFromParent();
}

void Confiner::leave(Instruction &Terminator) {
  Type *Returned = plainType(Terminator.getFunction()->getReturnType());
  if (Returned->isVoidTy())
    Build.CreateRetVoid();
  else
    Build.CreateRet(Constant::getNullValue(Returned));
  Terminator.eraseFromParent();
}

/// Whether \p I follows a call that is not expected to return.
static bool followsCall(const Instruction &I) {
  const BasicBlock *Earlier = I.getParent()->getSinglePredecessor();
  return any_of(*I.getParent(), IsaPred<CallBase>) ||
         (Earlier && isa<InvokeInst>(Earlier->getTerminator()));
}

/// LLVM takes any other way to an unreachable for one that no run takes.
static bool followsNoReturn(const Instruction &I) {
  auto NeverReturns = [](const Instruction &Earlier) {
    auto *Call = dyn_cast<CallBase>(&Earlier);
    return Call && Call->doesNotReturn();
  };
  const BasicBlock *Earlier = I.getParent()->getSinglePredecessor();
  return any_of(*I.getParent(), NeverReturns) ||
         (Earlier && NeverReturns(*Earlier->getTerminator()));
}

void Confiner::confineInstruction(Instruction &I) {
  const DataLayout &Layout = Into.getDataLayout();
  Build.SetInsertPoint(&I);
  // These let the code generator assume what need not hold.
  I.dropPoisonGeneratingFlags();
  I.dropUnknownNonDebugMetadata();
  auto Replace = [&](Value *With) {
    if (With)
      I.replaceAllUsesWith(With);
    I.eraseFromParent();
  };
  auto Place = [&](Type *Accessed) {
    return fromNumber(hook(Sandbox::locate, getLoadStorePointerOperand(&I),
                           uint64_t(Layout.getTypeStoreSize(Accessed))),
                      Build.getPtrTy());
  };

  if (auto *Call = dyn_cast<CallBase>(&I)) {
    confineCall(*Call);
  } else if (isa<LoadInst>(I)) {
    Replace(Build.CreateAlignedLoad(I.getType(), Place(I.getType()), Align()));
  } else if (isa<StoreInst>(I)) {
    Value *Stored = I.getOperand(0);
    Build.CreateAlignedStore(Stored, Place(Stored->getType()), Align());
    Replace(nullptr);
  } else if (auto *Slot = dyn_cast<AllocaInst>(&I)) {
    Value *Bytes = Build.CreateMul(
        number(Slot->getArraySize()),
        number(Layout.getTypeAllocSize(Slot->getAllocatedType())));
    Replace(fromNumber(hook(Sandbox::allocate, Bytes), I.getType()));
  } else if (isa<LandingPadInst>(I)) {
    Replace(Constant::getNullValue(I.getType()));
  } else if (isa<ReturnInst>(I) && !isPlain(I.getFunction()->getReturnType())) {
    leave(I);
  } else if (isa<FenceInst>(I)) {
    Replace(nullptr);
  } else if (isa<ResumeInst>(I)) {
    hook(Sandbox::raise, 1);
    leave(I);
  } else if (I.isIntDivRem()) {
    // Only zero and minus one can make a division trap.
    Value *Divisor = I.getOperand(1), *One = ConstantInt::get(I.getType(), 1);
    Value *Traps = Build.CreateIsNull(Divisor);
    if (I.getOpcode() == Instruction::SDiv ||
        I.getOpcode() == Instruction::SRem)
      Traps = Build.CreateOr(
          Traps, Build.CreateAnd(
                     Build.CreateIsNull(Build.CreateAdd(Divisor, One)),
                     Build.CreateICmpEQ(I.getOperand(0),
                                        Build.CreateNeg(I.getOperand(0)))));
    I.setOperand(1, Build.CreateSelect(Traps, One, Divisor));
  }
}

Function *Confiner::newFunction(FunctionType *Signature, const Twine &Name) {
  Function *F =
      Function::Create(Signature, GlobalValue::ExternalLinkage, Name, Into);
  F->setDSOLocal(true);
  F->setDoesNotThrow();
  F->addFnAttr("no-jump-tables", "true");
  F->addFnAttr("probe-stack", "inline-asm");
  return F;
}

/// No count depends on what is left out. Numbers the selects and calls first.
void Confiner::leaveOutUnlisted(BasicBlock &B) {
  unsigned Position = 0, Calls = 0;
  for (Instruction &I : make_early_inc_range(B)) {
    auto *Call = dyn_cast<CallBase>(&I);
    bool CallsPointer = Call && !isa<GlobalValue>(Call->getCalledOperand());
    if (CallsPointer && isListed(I))
      IndirectCalls[&I] = Calls;
    Calls += CallsPointer;
    bool Decides =
        isa<SelectInst>(I) && I.getOperand(0)->getType()->isIntegerTy();
    if (isListed(I)) {
      if (Decides)
        Selects[&I] = Position++;
      continue;
    }
    Result.IsWhole = false;
    if (Decides) {
      auto *StandIn = SelectInst::Create(I.getOperand(0), Build.getTrue(),
                                         Build.getFalse(), "", I.getIterator());
      StandIn->copyMetadata(I, LLVMContext::MD_prof);
      Selects[StandIn] = Position++;
    }
    if (!I.use_empty())
      I.replaceAllUsesWith(isPlain(I.getType())
                               ? Constant::getNullValue(I.getType())
                               : PoisonValue::get(I.getType()));
    I.eraseFromParent();
  }
}

void Confiner::addStart(Function &Root, const Twine &Name) {
  Function *Start =
      newFunction(FunctionType::get(Build.getVoidTy(), false), Name);
  Build.SetInsertPoint(BasicBlock::Create(Into.getContext(), "", Start));
  SmallVector<Value *> Arguments;
  for (Argument &A : Root.args())
    Arguments.push_back(
        fromNumber(hook(Sandbox::choose, Shared.argument(Root, A.getArgNo())),
                   plainType(A.getType())));
  Value *Returned = Build.CreateCall(Copies[&Root], Arguments);
  // A pass may change what a local function returns to callers that it knows.
  if (!Root.hasLocalLinkage())
    show(Sandbox::giveBack, Returned);
  Build.CreateRetVoid();
}

ConfinedModule Confiner::confine(Module &M, StringRef Prefix, bool Doubts) {
  addCounters({});
  std::vector<Function *> Bodies;
  std::vector<Instruction *> Original;
  for (Function &F : M) {
    if (!Shared.hasBody(F))
      continue;
    Bodies.push_back(&F);
    for (BasicBlock &B : F)
      leaveOutUnlisted(B);
    for (Instruction &I : make_early_inc_range(instructions(F)))
      if (auto *Update = dyn_cast<AtomicRMWInst>(&I))
        lowerAtomicRMWInst(Update);
      else if (auto *Exchange = dyn_cast<AtomicCmpXchgInst>(&I))
        lowerAtomicCmpXchgInst(Exchange);
    for (Instruction &I : make_early_inc_range(instructions(F)))
      Original.push_back(&I);
    SmallVector<Type *> Parameters;
    for (Argument &A : F.args())
      Parameters.push_back(plainType(A.getType()));
    Copies[&F] = newFunction(
        FunctionType::get(plainType(F.getReturnType()), Parameters, false),
        "body");
  }

  std::vector<std::pair<Instruction *, Sandbox::Ending>> DeadEnds;
  for (Instruction *I : Original) {
    if (isa<UnreachableInst>(I))
      DeadEnds.emplace_back(I, followsCall(*I) ? Sandbox::Returned
                                               : Sandbox::Undefined);
    auto *Call = dyn_cast<CallBase>(I);
    bool DecidesByUndef = (isa<SelectInst>(I) || I->isTerminator()) && !Call &&
                          !isa<ReturnInst, ResumeInst, UnreachableInst>(I) &&
                          isa<UndefValue>(I->getOperand(0));
    bool IsUndefined =
        DecidesByUndef || (isa<UnreachableInst>(I) && !followsNoReturn(*I));
    for (Use &Operand : Call ? Call->args() : I->operands())
      if (auto *C = dyn_cast<Constant>(Operand);
          C && !I->isEHPad() && isPlain(C->getType()))
        Operand.set(confined(C));
    Build.SetInsertPoint(I);
    if (Value *Poison = !Doubts       ? nullptr
                        : IsUndefined ? Build.getTrue()
                                      : makesPoison(*I, Build))
      show(Sandbox::doubt, Poison);
    if (Call && isa<ConstantExpr>(Call->getCalledOperand()))
      Call->setCalledOperand(
          confined(cast<Constant>(Call->getCalledOperand())));
  }
  for (Function *F : Bodies)
    for (auto [Index, B] : enumerate(*F))
      countBlock(B, {RunCounter::Entered, F->getName().str(), uint32_t(Index)});
  for (Instruction *I : Original)
    confineInstruction(*I);
  for (auto [End, How] : DeadEnds) {
    Build.SetInsertPoint(End);
    hook(Sandbox::stop, How);
    leave(*End);
  }

  for (Function *F : Bodies) {
    Function *Copy = Copies[F];
    Copy->splice(Copy->begin(), F);
    for (auto [Old, New] : zip(F->args(), Copy->args()))
      Old.replaceAllUsesWith(isPlain(Old.getType())
                                 ? static_cast<Value *>(&New)
                                 : PoisonValue::get(Old.getType()));
    if (Shared.isRoot(*F))
      addStart(*F, Prefix + F->getName());
  }
  return std::move(Result);
}

ConfinedModule confine(Module &M, Environment &Shared, StringRef Prefix,
                       bool Doubts, Module &Into) {
  return Confiner(Shared, Into).confine(M, Prefix, Doubts);
}

} // namespace miscount::linked

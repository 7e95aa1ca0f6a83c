#include "harness/linked/execute/Poison.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace miscount::linked {

/// Whether the operation gives another result on extended operands.
static Value *wraps(Instruction &I, bool IsSigned, IRBuilder<> &Build) {
  Type *Wide = I.getType()->getExtendedType();
  auto Extend = [&](Value *V) {
    return Build.CreateIntCast(V, Wide, IsSigned);
  };
  auto Opcode = Instruction::BinaryOps(I.getOpcode());
  Value *Left = I.getOperand(0), *Right = I.getOperand(1);
  return Build.CreateICmpNE(
      Extend(Build.CreateBinOp(Opcode, Left, Right)),
      Build.CreateBinOp(Opcode, Extend(Left), Extend(Right)));
}

static void addForOperator(BinaryOperator &I, IRBuilder<> &Build,
                           SmallVectorImpl<Value *> &Conditions) {
  Value *Left = I.getOperand(0), *Right = I.getOperand(1);
  Type *Of = I.getType();
  for (bool IsSigned : {false, true})
    if (isa<OverflowingBinaryOperator>(I) &&
        (IsSigned ? I.hasNoSignedWrap() : I.hasNoUnsignedWrap()))
      Conditions.push_back(wraps(I, IsSigned, Build));
  if (I.isShift())
    Conditions.push_back(Build.CreateICmpUGE(
        Right, ConstantInt::get(Of, Of->getScalarSizeInBits())));
  if (I.isIntDivRem())
    Conditions.push_back(Build.CreateIsNull(Right));
  if (auto *Or = dyn_cast<PossiblyDisjointInst>(&I); Or && Or->isDisjoint())
    Conditions.push_back(Build.CreateIsNotNull(Build.CreateAnd(Left, Right)));
  if (!isa<PossiblyExactOperator>(I) || !I.isExact())
    return;
  // The divisor is kept from trapping, as this code is not confined.
  Value *One = ConstantInt::get(Of, 1);
  Value *Divisor = I.isShift() ? Build.CreateShl(One, Right) : Right;
  Divisor = Build.CreateSelect(Build.CreateICmpSLT(Divisor, One), One, Divisor);
  Conditions.push_back(Build.CreateIsNotNull(
      I.getOpcode() == Instruction::SDiv ? Build.CreateSRem(Left, Divisor)
                                         : Build.CreateURem(Left, Divisor)));
}

static void addForIntrinsic(IntrinsicInst &Call, IRBuilder<> &Build,
                            SmallVectorImpl<Value *> &Conditions) {
  Intrinsic::ID Which = Call.getIntrinsicID();
  if (Which == Intrinsic::assume)
    Conditions.push_back(Build.CreateNot(Call.getArgOperand(0)));
  if (is_contained({Intrinsic::ctlz, Intrinsic::cttz}, Which) &&
      cast<Constant>(Call.getArgOperand(1))->isOneValue())
    Conditions.push_back(Build.CreateIsNull(Call.getArgOperand(0)));
}

Value *makesPoison(Instruction &I, IRBuilder<> &Build) {
  SmallVector<Value *, 4> Conditions;
  if (!I.getNumOperands() || I.getType()->getScalarSizeInBits() > 64)
    return nullptr;
  Value *First = I.getOperand(0);
  if (auto *Operator = dyn_cast<BinaryOperator>(&I))
    addForOperator(*Operator, Build, Conditions);
  if (auto *Call = dyn_cast<IntrinsicInst>(&I))
    addForIntrinsic(*Call, Build, Conditions);
  if (isa<PossiblyNonNegInst>(I) && I.hasNonNeg())
    Conditions.push_back(Build.CreateIsNeg(First));
  for (bool IsSigned : {false, true})
    if (isa<TruncInst>(I) &&
        (IsSigned ? I.hasNoSignedWrap() : I.hasNoUnsignedWrap()))
      Conditions.push_back(Build.CreateICmpNE(
          First, Build.CreateIntCast(Build.CreateTrunc(First, I.getType()),
                                     First->getType(), IsSigned)));
  // A compare has only the flag samesign.
  if (isa<ICmpInst>(I) && I.hasPoisonGeneratingFlags())
    Conditions.push_back(Build.CreateXor(Build.CreateIsNeg(First),
                                         Build.CreateIsNeg(I.getOperand(1))));
  return Conditions.empty() ? nullptr : Build.CreateOr(Conditions);
}

static bool hasPromise(AttributeList Attributes) {
  return any_of(std::array{Attribute::NoAlias, Attribute::Range,
                           Attribute::NoFPClass, Attribute::ByVal,
                           Attribute::Returned, Attribute::NonNull,
                           Attribute::Dereferenceable},
                [&](Attribute::AttrKind Kind) {
                  return Attributes.hasAttrSomewhere(Kind);
                });
}

/// Whether some load from a slot has no write to that slot that always comes
/// first.
static bool mayReadUnwrittenSlot(const Function &F) {
  DominatorTree Tree(const_cast<Function &>(F));
  DenseMap<const Value *, SmallVector<const Instruction *>> Writes;
  for (const Instruction &I : instructions(F))
    if (I.mayWriteToMemory() && !I.isLifetimeStartOrEnd() && !isa<LoadInst>(I))
      for (const Value *Operand : I.operand_values())
        if (Operand->getType()->isPointerTy())
          Writes[getUnderlyingObject(Operand)].push_back(&I);
  return any_of(instructions(F), [&](const Instruction &I) {
    const Value *Slot =
        isa<LoadInst>(I) ? getUnderlyingObject(I.getOperand(0)) : nullptr;
    return isa_and_present<AllocaInst>(Slot) &&
           none_of(Writes[Slot], [&](const Instruction *Write) {
             return Tree.dominates(Write, &I);
           });
  });
}

static bool hasVectorHint(const Instruction &I) {
  MDNode *Hints = I.getMetadata(LLVMContext::MD_loop);
  return Hints && (findOptionMDForLoopID(Hints, "llvm.loop.vectorize.enable") ||
                   findOptionMDForLoopID(Hints, "llvm.loop.vectorize.width"));
}

StringRef whyLoose(const Function &F) {
  constexpr StringRef Promises = "it makes promises that a run may break";
  const DataLayout &Layout = F.getParent()->getDataLayout();
  if (Layout.isBigEndian() || Layout.getPointerSize() != 8)
    return "its data layout is not that of this machine";
  if (hasPromise(F.getAttributes()))
    return Promises;
  bool HasFloats = any_of(instructions(F), [](const Instruction &I) {
    return I.isBinaryOp() && I.getType()->isFPOrFPVectorTy();
  });
  if (mayReadUnwrittenSlot(F))
    return "it may read a variable that it has not written";
  for (const Instruction &I : instructions(F)) {
    auto *Call = dyn_cast<CallBase>(&I);
    if (isa<FPMathOperator>(I) && I.getFastMathFlags().any())
      return "it has fast-math flags";
    if (HasFloats && hasVectorHint(I))
      return "a loop's hint lets its sums be reordered";
    auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I);
    if ((Shuffle && is_contained(Shuffle->getShuffleMask(), PoisonMaskElem)) ||
        any_of(I.operand_values(), [](const Value *V) {
          auto *C = dyn_cast<Constant>(V);
          return C && (isa<UndefValue>(C) || C->containsUndefOrPoisonElement());
        }))
      return "it uses undef or poison";
    if ((Call && hasPromise(Call->getAttributes())) ||
        any_of(std::array{LLVMContext::MD_tbaa, LLVMContext::MD_range,
                          LLVMContext::MD_noalias, LLVMContext::MD_nonnull,
                          LLVMContext::MD_invariant_load,
                          LLVMContext::MD_access_group,
                          LLVMContext::MD_callees},
               [&](unsigned Kind) { return I.hasMetadata(Kind); }))
      return Promises;
  }
  return "";
}

} // namespace miscount::linked

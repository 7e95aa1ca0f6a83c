// What may be executed. Everything is refused unless it is listed here.

#include "harness/linked/execute/Confine.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace miscount::linked {

static bool isAmong(const CallBase &Call, StringRef Intrinsics) {
  if (!isa<IntrinsicInst>(Call))
    return false;
  StringRef Name = Call.getCalledFunction()->getName().split('.').second;
  return any_of(split(Intrinsics, ' '), [&](StringRef Listed) {
    return Name == Listed || Name.starts_with(cat(Listed, "."));
  });
}

bool isHint(const CallBase &Call) {
  return isAmong(Call,
                 "assume dbg lifetime pseudoprobe sideeffect donothing "
                 "prefetch expect experimental.noalias.scope.decl "
                 "instrprof eh.typeid.for trap ubsantrap threadlocal.address "
                 "launder.invariant.group strip.invariant.group");
}

/// These touch no memory, and need no library.
static bool isArithmetic(const CallBase &Call) {
  return isAmong(Call, "abs smax smin umax umin scmp ucmp ctpop ctlz cttz "
                       "bswap bitreverse fshl fshr sadd uadd ssub usub "
                       "smul.with umul.with fabs fmuladd copysign "
                       "vector.reduce vector.reverse stepvector sshl ushl sqrt "
                       "minimum maximum is.fpclass ptrmask "
                       "get.active.lane.mask");
}

/// The scalars in \p Of; many, if it cannot be held in registers.
static uint64_t sizeOf(Type *Of) {
  constexpr uint64_t Many = 1000;
  if (auto *Vector = dyn_cast<FixedVectorType>(Of))
    return Vector->getNumElements() * sizeOf(Vector->getElementType());
  if (Of->isArrayTy())
    return std::min(Of->getArrayNumElements(), Many) *
           std::min(sizeOf(Of->getArrayElementType()), Many);
  uint64_t Sum = 0;
  if (auto *Struct = dyn_cast<StructType>(Of); Struct && !Struct->isOpaque()) {
    for (Type *Element : Struct->elements())
      Sum += sizeOf(Element);
    return Sum;
  }
  return Of->isVoidTy() || Of->isLabelTy() || Of->isPointerTy() ||
                 Of->isFloatTy() || Of->isDoubleTy() ||
                 (Of->isIntegerTy() && Of->getIntegerBitWidth() <= 128)
             ? 1
             : Many;
}

bool isPlain(Type *Of) { return sizeOf(Of) <= Sandbox::LargestAccess / 16; }

static bool needsLibrary(const Instruction &I) {
  auto IsWide = [](const Value *V) {
    return V->getType()->getScalarSizeInBits() > 64;
  };
  return I.getOpcode() == Instruction::FRem ||
         ((I.isIntDivRem() ||
           isa<FPToSIInst, FPToUIInst, SIToFPInst, UIToFPInst>(I)) &&
          (IsWide(&I) || IsWide(I.getOperand(0))));
}

/// Empty if \p I can be confined.
static StringRef obstacleIn(const Instruction &I) {
  auto *Call = dyn_cast<CallBase>(&I);
  if (Call && isHint(*Call))
    return "";
  if (Call && Call->isInlineAsm())
    return "inline assembly";
  // A zero is passed in the place of an unusual value.
  if (isa<ReturnInst>(I) ||
      (isa<CallInst, InvokeInst>(I) &&
       !Call->getCalledOperand()->getName().starts_with("llvm.")))
    return "";
  if (!isPlain(I.getType()) || !all_of(I.operand_values(), [](const Value *V) {
        return isPlain(V->getType());
      }))
    return "a large or unusual type";
  if (Call)
    return isa<MemSetInst, MemTransferInst>(I) || isArithmetic(*Call)
               ? ""
               : "an intrinsic that is not arithmetic";
  if (needsLibrary(I))
    return "an operation of the runtime library";
  if (auto *Slot = dyn_cast<AllocaInst>(&I))
    return Slot->getAllocatedType()->isScalableTy() ? "a scalable type" : "";
  if (auto *Address = dyn_cast<GetElementPtrInst>(&I))
    return Address->getSourceElementType()->isScalableTy() ? "a scalable type"
                                                           : "";
  return I.isBinaryOp() || I.isUnaryOp() || I.isCast() ||
                 StringRef(I.getOpcodeName()) == "br" ||
                 isa<SwitchInst, ResumeInst, UnreachableInst, LandingPadInst,
                     PHINode, SelectInst, CmpInst, FreezeInst, LoadInst,
                     StoreInst, FenceInst, AtomicRMWInst, AtomicCmpXchgInst,
                     ExtractValueInst, InsertValueInst, ExtractElementInst,
                     InsertElementInst, ShuffleVectorInst>(I)
             ? ""
             : "an unusual instruction";
}

bool isListed(const Instruction &I) { return obstacleIn(I).empty(); }

static bool canBeLeftOut(const Instruction &I, const Slice &Needed) {
  auto *Call = dyn_cast<CallBase>(&I);
  return !I.isTerminator() && !I.isEHPad() && !I.getType()->isTokenTy() &&
         !Needed.Values.contains(&I) &&
         !(Needed.HasMemory && I.mayWriteToMemory()) &&
         !(Call && (Call->isInlineAsm() || !Call->willReturn()));
}

StringRef obstacleIn(const Function &F, const Slice &Needed) {
  auto IsUnusual = [&](const Value &V) {
    return !isPlain(V.getType()) && Needed.Values.contains(&V);
  };
  if (any_of(F.args(), IsUnusual))
    return "unusual parameters";
  for (const Instruction &I : instructions(F)) {
    if (StringRef Obstacle = obstacleIn(I);
        !Obstacle.empty() && !canBeLeftOut(I, Needed))
      return Obstacle;
    if (IsUnusual(I) || I.getType()->isTokenTy())
      return "a large or unusual type";
  }
  return "";
}

} // namespace miscount::linked

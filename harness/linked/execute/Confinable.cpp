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
  return isAmong(Call, "assume dbg lifetime pseudoprobe sideeffect donothing "
                       "prefetch expect experimental.noalias.scope.decl "
                       "eh.typeid.for trap ubsantrap");
}

/// These touch no memory, and need no library.
static bool isArithmetic(const CallBase &Call) {
  return isAmong(Call, "abs smax smin umax umin scmp ucmp ctpop ctlz cttz "
                       "bswap bitreverse fshl fshr sadd uadd ssub usub "
                       "smul.with umul.with fabs fmuladd copysign "
                       "vector.reduce");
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

static bool isPlain(Type *Of) {
  return sizeOf(Of) <= Sandbox::LargestAccess / 16;
}

/// Empty if \p I can be confined.
static StringRef obstacleIn(const Instruction &I) {
  auto *Call = dyn_cast<CallBase>(&I);
  if (Call && isHint(*Call))
    return "";
  if (!isPlain(I.getType()) || !all_of(I.operand_values(), [](const Value *V) {
        return isPlain(V->getType());
      }))
    return "a large or unusual type";
  if (Call && Call->isInlineAsm())
    return "inline assembly";
  if (Function *Callee = Call ? Call->getCalledFunction() : nullptr;
      Callee && Callee->isIntrinsic())
    return isa<MemSetInst, MemTransferInst>(I) || isArithmetic(*Call)
               ? ""
               : "an intrinsic that is not arithmetic";
  if (auto *Slot = dyn_cast<AllocaInst>(&I))
    return Slot->getAllocatedType()->isScalableTy() ? "a scalable type" : "";
  return I.isBinaryOp() || I.isUnaryOp() || I.isCast() ||
                 StringRef(I.getOpcodeName()) == "br" ||
                 isa<CallInst, InvokeInst, ReturnInst, SwitchInst, ResumeInst,
                     UnreachableInst, LandingPadInst, PHINode, SelectInst,
                     CmpInst, FreezeInst, LoadInst, StoreInst, FenceInst,
                     AtomicRMWInst, AtomicCmpXchgInst, GetElementPtrInst,
                     ExtractValueInst, InsertValueInst, ExtractElementInst,
                     InsertElementInst, ShuffleVectorInst>(I)
             ? ""
             : "an unusual instruction";
}

Error checkConfinable(const Module &M, const Environment &Shared) {
  constexpr size_t MostInstructions = 50000;
  size_t Instructions = 0;
  for (const Function &F : M) {
    if (!Shared.hasBody(F))
      continue;
    if (F.isVarArg() || !all_of(F.getFunctionType()->subtypes(), isPlain))
      return failure("it has unusual parameters");
    for (const Instruction &I : instructions(F)) {
      if (StringRef Obstacle = obstacleIn(I); !Obstacle.empty())
        return failure("it has " + Obstacle);
      if (++Instructions > MostInstructions)
        return failure("it is too large");
    }
  }
  return Error::success();
}

} // namespace miscount::linked

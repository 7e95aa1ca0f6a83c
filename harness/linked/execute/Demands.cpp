// Follows each condition back to the inputs. An argument that is only masked,
// or compared with constants, has few values that a branch can tell apart.

#include "harness/linked/execute/Environment.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace miscount::linked {

static constexpr uint64_t AllBits = ~uint64_t(0);

bool Demand::add(const Demand &Other) {
  // A counter in a loop would get new cuts without end.
  constexpr size_t MostCuts = 128;
  auto State = [&] { return std::tuple(Bits, Cuts.size(), IsOrdered); };
  auto Before = State();
  Bits |= Other.Bits;
  IsOrdered |= Other.IsOrdered;
  if (Cuts.size() <= MostCuts)
    Cuts.insert(Other.Cuts.begin(), Other.Cuts.end());
  if (Cuts.size() > MostCuts)
    Bits = AllBits;
  return State() != Before;
}

/// Zero for what is neither a pointer nor an integer of up to 64 bits.
static unsigned widthOf(const Value *V) {
  Type *Of = V->getType();
  return Of->isPointerTy() ? 64
         : Of->isIntegerTy() && Of->getIntegerBitWidth() <= 64
             ? Of->getIntegerBitWidth()
             : 0;
}

namespace {

class DemandSolver {
public:
  DemandSolver(Module &M, Environment &Shared) : M(M), Shared(Shared) {}
  Slice solve();

private:
  void demand(Value *V, Demand Needed = {AllBits});
  void demandCuts(Value *V, ArrayRef<uint64_t> Constants);
  std::optional<uint64_t> numberOf(Value *V);
  std::vector<Function *> calleesOf(CallBase &Call);
  void seed(Instruction &I);
  void followArgument(Argument &A, const Demand &Needed);
  void followCall(CallBase &Call, const Demand &Needed);
  void followLoad(LoadInst &Load);
  bool followCompare(ICmpInst &Compare);
  bool followArithmetic(Instruction &I, const Demand &Needed);
  void follow(Instruction &I, const Demand &Needed);

  Module &M;
  Environment &Shared;
  DenseMap<Value *, Demand> Demands;
  std::vector<Value *> Pending;
  DenseMap<Function *, std::vector<CallBase *>> Calls;
  /// Those that write memory, until a load has demanded what they write.
  std::vector<Instruction *> Writers;
  bool HasMemory = false;
};

} // namespace

void DemandSolver::demand(Value *V, Demand Needed) {
  if (!isa<Instruction, Argument>(V))
    return;
  if (Demands[V].add(Needed))
    Pending.push_back(V);
}

void DemandSolver::demandCuts(Value *V, ArrayRef<uint64_t> Constants) {
  if (!widthOf(V))
    return demand(V);
  Demand Needed{0, {0}};
  for (uint64_t Constant : Constants)
    Needed.Cuts.insert({Constant & maxUIntN(widthOf(V)),
                        (Constant + 1) & maxUIntN(widthOf(V))});
  demand(V, std::move(Needed));
}

std::optional<uint64_t> DemandSolver::numberOf(Value *V) {
  if (auto *Number = dyn_cast<ConstantInt>(V); Number && widthOf(V))
    return Number->getZExtValue();
  if (auto *Global = dyn_cast<GlobalValue>(V))
    return Shared.addressOf(*Global);
  return isa<ConstantPointerNull>(V) ? std::optional(0) : std::nullopt;
}

/// Null stands for a function that is not known.
std::vector<Function *> DemandSolver::calleesOf(CallBase &Call) {
  if (Function *Callee = Call.getCalledFunction())
    return {Callee};
  std::vector<Function *> Callees = Shared.targetsOf(Call);
  Callees.push_back(nullptr);
  return Callees;
}

void DemandSolver::seed(Instruction &I) {
  std::vector<uint64_t> Constants;
  if (auto *Switch = dyn_cast<SwitchInst>(&I)) {
    for (auto Case : Switch->cases())
      Constants.push_back(Case.getCaseValue()->getLimitedValue());
    demandCuts(Switch->getCondition(), Constants);
  } else if (auto *Call = dyn_cast<CallBase>(&I)) {
    for (Function *Callee : calleesOf(*Call))
      if (Callee) {
        Calls[Callee].push_back(Call);
        Constants.push_back(Shared.addressOf(*Callee));
      }
    demandCuts(Call->getCalledOperand(), Constants);
  } else if (auto *Select = dyn_cast<SelectInst>(&I)) {
    if (Shared.isCounted(*Select))
      demand(Select->getCondition());
  } else if (I.isTerminator() && I.getNumSuccessors() > 1) {
    demand(I.getOperand(0));
  }
  if (Shared.ComparesResults && (isa<ReturnInst>(I) || I.mayWriteToMemory())) {
    HasMemory = true;
    for (Value *Operand : I.operands())
      demand(Operand);
  }
  if (isa<StoreInst, MemIntrinsic, AtomicRMWInst, AtomicCmpXchgInst>(I))
    Writers.push_back(&I);
}

void DemandSolver::followArgument(Argument &A, const Demand &Needed) {
  Function &F = *A.getParent();
  if (Shared.isRoot(F)) {
    unsigned Number = Shared.argument(F, A.getArgNo());
    Shared.Inputs[Number].Needed.add(Needed);
  }
  for (CallBase *Call : Calls.lookup(&F))
    demand(Call->getArgOperand(A.getArgNo()),
           Needed.IsOrdered ? Demand{AllBits} : Needed);
}

void DemandSolver::followCall(CallBase &Call, const Demand &Needed) {
  for (Function *Callee : calleesOf(Call)) {
    if (!Callee || !Shared.hasBody(*Callee)) {
      unsigned Number = Shared.result(Call, Callee);
      Shared.Inputs[Number].Needed.add(Needed);
      continue;
    }
    for (BasicBlock &B : *Callee)
      if (auto *Return = dyn_cast<ReturnInst>(B.getTerminator()))
        demand(Return->getReturnValue(), Needed);
  }
}

void DemandSolver::followLoad(LoadInst &Load) {
  demand(Load.getPointerOperand());
  Value *Object = getUnderlyingObject(Load.getPointerOperand());
  if (auto *Global = dyn_cast<GlobalVariable>(Object);
      Global && Global->isConstant() && Global->hasDefinitiveInitializer())
    return;
  bool IsPrivate =
      isa<AllocaInst>(Object) && all_of(Object->uses(), [&](const Use &U) {
        auto *Call = dyn_cast<CallBase>(U.getUser());
        if (Function *Callee = Call ? Call->getCalledFunction() : nullptr)
          return Callee->isIntrinsic() || Shared.hasBody(*Callee);
        return getLoadStorePointerOperand(U.getUser()) == Object;
      });
  if (!IsPrivate)
    Shared.WhySampled = "a branch depends on memory";
  HasMemory = true;
  for (Instruction *Writer : std::exchange(Writers, {}))
    for (Value *Operand : Writer->operands())
      demand(Operand);
}

bool DemandSolver::followCompare(ICmpInst &Compare) {
  Value *Left = Compare.getOperand(0), *Right = Compare.getOperand(1);
  if (numberOf(Left))
    std::swap(Left, Right);
  unsigned Width = widthOf(Left);
  if (!Width)
    return false;
  uint64_t LeastSigned = uint64_t(1) << (Width - 1);
  if (std::optional<uint64_t> Constant = numberOf(Right)) {
    demandCuts(Left, *Constant);
    if (Compare.isSigned())
      demand(Left, {0, {LeastSigned}});
    return true;
  }
  if (!isa<Argument>(Left) || !isa<Argument>(Right))
    return false;
  for (Value *Side : {Left, Right})
    demand(Side, {0, {0, LeastSigned}, true});
  return true;
}

bool DemandSolver::followArithmetic(Instruction &I, const Demand &Needed) {
  if (!widthOf(&I) || !I.getNumOperands() || !widthOf(I.getOperand(0)))
    return false;
  Value *First = I.getOperand(0);
  uint64_t All = maxUIntN(widthOf(&I));
  uint64_t Bits = Needed.Cuts.empty() ? Needed.Bits & All : All;
  // A carry goes upwards only.
  auto WithLower = [](uint64_t High) {
    return maskTrailingOnes<uint64_t>(bit_width(High));
  };
  std::optional<uint64_t> Constant =
      I.isBinaryOp() ? numberOf(I.getOperand(1)) : std::nullopt;

  switch (I.getOpcode()) {
  case Instruction::Trunc:
    demand(First, {Bits});
    return true;
  case Instruction::ZExt:
  case Instruction::SExt: {
    uint64_t Narrow = maxUIntN(widthOf(First)), Sign = Narrow / 2 + 1;
    Demand Inner{Needed.Bits > Narrow ? Needed.Bits | Sign : Needed.Bits};
    for (uint64_t Cut : Needed.Cuts)
      Inner.Cuts.insert({Cut & Narrow, Sign});
    demand(First, std::move(Inner));
    return true;
  }
  case Instruction::LShr:
    if (!Constant || *Constant >= widthOf(&I))
      return false;
    demand(First, {Bits << *Constant});
    return true;
  case Instruction::And:
  case Instruction::Or:
  case Instruction::Xor:
    if (I.getOpcode() == Instruction::And)
      Bits &= Constant.value_or(All);
    demand(First, {Bits});
    demand(I.getOperand(1), {Bits});
    return true;
  case Instruction::Add:
    if (Constant) {
      Demand Inner{WithLower(Needed.Bits)};
      for (uint64_t Cut : Needed.Cuts)
        Inner.Cuts.insert({0, (Cut - *Constant) & All});
      demand(First, std::move(Inner));
      return true;
    }
    [[fallthrough]];
  case Instruction::Sub:
  case Instruction::Mul:
    demand(First, {WithLower(Bits)});
    demand(I.getOperand(1), {WithLower(Bits)});
    return true;
  default:
    return false;
  }
}

void DemandSolver::follow(Instruction &I, const Demand &Needed) {
  if (auto *Load = dyn_cast<LoadInst>(&I))
    return followLoad(*Load);
  if (auto *Call = dyn_cast<CallBase>(&I); Call && !isa<IntrinsicInst>(I))
    return followCall(*Call, Needed);
  if (auto *Compare = dyn_cast<ICmpInst>(&I);
      Compare ? followCompare(*Compare) : followArithmetic(I, Needed))
    return;
  if (I.mayReadFromMemory() || I.isEHPad())
    Shared.WhySampled = "a branch depends on memory";
  bool PassesOn = isa<PHINode, FreezeInst, SelectInst>(I);
  for (Use &Operand : I.operands())
    demand(Operand, PassesOn && Operand->getType() == I.getType() &&
                            !I.getType()->isIntegerTy(1)
                        ? Needed
                        : Demand{AllBits});
}

Slice DemandSolver::solve() {
  for (Function &F : M)
    if (Shared.hasBody(F))
      for (Instruction &I : instructions(F))
        seed(I);
  while (!Pending.empty()) {
    Value *V = Pending.back();
    Pending.pop_back();
    // Following it may move the entry.
    Demand Needed = Demands.lookup(V);
    if (auto *A = dyn_cast<Argument>(V))
      followArgument(*A, Needed);
    else
      follow(*cast<Instruction>(V), Needed);
  }
  Slice Needed{{}, HasMemory};
  for (const Value *V : make_first_range(Demands))
    Needed.Values.insert(V);
  return Needed;
}

Slice addDemands(Module &M, Environment &Shared) {
  return DemandSolver(M, Shared).solve();
}

} // namespace miscount::linked

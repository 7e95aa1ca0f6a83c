#include "harness/linked/execute/Environment.h"
#include "support/Random.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/MD5.h"

using namespace llvm;

namespace miscount::linked {

/// Adds the numbers in the value profiles of \p F, among which are the GUIDs.
static void addListedGuids(const Function &F, std::set<uint64_t> &Guids) {
  for (const Instruction &I : instructions(F))
    if (const MDNode *Listed = I.getMetadata(LLVMContext::MD_prof);
        Listed && isa<CallBase>(I))
      for (const MDOperand &Operand : Listed->operands())
        if (auto *Number = mdconst::dyn_extract_or_null<ConstantInt>(Operand))
          Guids.insert(Number->getLimitedValue());
}

Environment::Environment(const ExecutionPlan &Plan, ArrayRef<Module *> Modules)
    : ComparesResults(Plan.ComparesResults),
      CountsAllSelects(Plan.CountsAllSelects) {
  Bodies.insert(Plan.Bodies.begin(), Plan.Bodies.end());
  Roots.insert(Plan.Roots.begin(), Plan.Roots.end());
  std::set<uint64_t> Listed;
  for (Module *M : Modules)
    for (const Function &F : *M)
      if (hasBody(F))
        addListedGuids(F, Listed);
  for (Module *M : Modules)
    for (const Function &F : *M)
      if ((F.hasAddressTaken() || Listed.count(MD5Hash(F.getName()))) &&
          Targets.insert(F.getName().str()).second)
        TargetAddresses.push_back(addressOf(F));
}

bool Environment::hasBody(const Function &F) const {
  return !F.isDeclaration() && Bodies.contains(F.getName());
}

bool Environment::isRoot(const Function &F) const {
  return Roots.contains(F.getName());
}

bool Environment::isCounted(const SelectInst &Select) const {
  return !Select.getCondition()->getType()->isVectorTy() &&
         (CountsAllSelects || Select.hasMetadata(LLVMContext::MD_prof));
}

uint64_t Environment::addressOf(const GlobalValue &G) {
  Type *Held = G.getValueType();
  const DataLayout &Layout = G.getParent()->getDataLayout();
  return Addresses.addressOf(
      G.getName(),
      Held->isSized() ? Layout.getTypeAllocSize(Held).getKnownMinValue() : 1);
}

std::vector<Function *> Environment::targetsOf(CallBase &Call) const {
  constexpr size_t MostTargets = 16;
  std::vector<Function *> Found;
  for (const std::string &Name : Targets)
    if (Function *F = Call.getModule()->getFunction(Name);
        F && F->getFunctionType() == Call.getFunctionType() &&
        Found.size() < MostTargets)
      Found.push_back(F);
  return Found;
}

static Input inputOfType(Input::KindType Kind, unsigned Index,
                         const Function *F, Type *Of) {
  unsigned Width = Of->isPointerTy()   ? 64
                   : Of->isIntegerTy() ? Of->getIntegerBitWidth()
                                       : 0;
  return {Kind, Index, F ? F->getName().str() : "", Width > 64 ? 0 : Width,
          Of->isPointerTy()};
}

unsigned Environment::intern(Input Wanted) {
  auto [Entry, IsNew] = Numbers.try_emplace(
      {Wanted.Kind, Wanted.Index, Wanted.Function, Wanted.Width},
      Inputs.size());
  if (IsNew)
    Inputs.push_back(std::move(Wanted));
  return Entry->second;
}

unsigned Environment::argument(const Function &Root, unsigned Index) {
  return intern(inputOfType(Input::Argument, Index, &Root,
                            Root.getArg(Index)->getType()));
}

unsigned Environment::result(const CallBase &Call, const Function *Callee) {
  unsigned Number =
      intern(inputOfType(Input::Result, 0, Callee, Call.getType()));
  Inputs[Number].IsPure |= Call.onlyReadsMemory();
  return Number;
}

unsigned Environment::exception(const Function *Callee) {
  Input Throws{Input::Throws, 0, Callee ? Callee->getName().str() : "", 1};
  Throws.Needed.Bits = 1;
  return intern(std::move(Throws));
}

/// Every value of which only \p Bits may be set.
static std::set<uint64_t> valuesWithin(uint64_t Bits) {
  std::set<uint64_t> Values = {0};
  for (uint64_t Value = Bits; Value; Value = (Value - 1) & Bits)
    Values.insert(Value);
  return Values;
}

/// Where \p Pointer points if no branch says otherwise.
static uint64_t ownObjectOf(const Input &Pointer) {
  return AddressBook::objectOf(Pointer.Kind == Input::Argument ? Pointer.Index
                                                               : 14);
}

/// Some values of \p Wide, which has too many. The likelier ones stand several
/// times.
static std::vector<uint64_t> sampleOf(const Input &Wide) {
  std::set<uint64_t> Values = valuesWithin(Wide.IsPointer ? 0 : 15);
  Random Rng(Wide.Index, Wide.Function);
  for (unsigned Bits = 5; Bits < 11 && !Wide.IsPointer; ++Bits)
    Values.insert({Rng.below(1 << Bits), -Rng.below(1 << Bits), Rng.next()});
  for (uint64_t Cut : Wide.Needed.Cuts)
    Values.insert({Cut, Cut - 1});
  std::vector<uint64_t> Sample(Values.begin(), Values.end());
  if (!Wide.IsPointer)
    return Sample;
  erase_if(Sample, [&](uint64_t Address) {
    return Address ? int64_t(Address) < int64_t(AddressBook::First)
                   : Wide.Needed.Cuts.empty();
  });
  size_t Others = Sample.size();
  Sample.insert(Sample.end(), 4 + Others, ownObjectOf(Wide));
  // A loop may go from one argument to the next.
  for (uint64_t Bytes : {0, 16, 48, 192})
    if (Wide.Index)
      Sample.push_back(AddressBook::objectOf(Wide.Index - 1) + Bytes);
  return Sample;
}

void Environment::chooseValues() {
  constexpr int MostBits = 12;
  // Arguments that are compared with each other need room for every order.
  Demand Ordered;
  uint64_t OrderedCount = 0;
  for (const Input &Each : Inputs)
    if (Each.Needed.IsOrdered) {
      Ordered.add(Each.Needed);
      ++OrderedCount;
    }

  for (Input &Each : Inputs) {
    const Demand &Needed = Each.Needed.IsOrdered ? Ordered : Each.Needed;
    uint64_t All = maxUIntN(Each.Width ? Each.Width : 64);
    uint64_t Bits = Needed.Bits & All;
    int Spread = Needed.Cuts.empty() ? popcount(Bits) : bit_width(Bits);
    bool IsNeeded = Bits || !Needed.Cuts.empty();
    std::set<uint64_t> Values;
    if (IsNeeded && (Spread > MostBits || !Each.Width)) {
      WhySampled = "a branch depends on too many bits of an input";
      Each.Values = sampleOf(Each);
    } else if (!IsNeeded) {
      // A zero would make a division or an access undefined.
      Values = {Each.IsPointer ? ownObjectOf(Each) : 1};
    } else if (Needed.Cuts.empty()) {
      Values = valuesWithin(Bits);
    } else {
      // The start of each range has every pattern of the low bits.
      uint64_t Length = (Needed.IsOrdered ? OrderedCount : 1) << Spread;
      for (uint64_t Cut : Needed.Cuts)
        for (uint64_t Step = 0; Step < Length; ++Step)
          Values.insert((Cut + Step) & All);
    }
    if (IsNeeded && Each.IsPure)
      WhySampled = "a branch depends on a call that has no side effects";
    append_range(Each.Values, Values);
    // Such a value stands for a range, and an object lies in the last one.
    if (Each.IsPointer && !Values.empty() && !Needed.Cuts.empty() &&
        !Needed.IsOrdered && !Bits && Each.Values.back() < ownObjectOf(Each))
      Each.Values.back() = ownObjectOf(Each);
  }
}

} // namespace miscount::linked

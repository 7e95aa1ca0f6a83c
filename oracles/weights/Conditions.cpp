#include "oracles/weights/Conditions.h"
#include "formats/ir/IRSyntax.h"
#include "llvm/ADT/Hashing.h"
#include "llvm/IR/Instructions.h"

namespace miscount {

using llvm::CmpInst;

/// How many instructions back two values have to agree.
static constexpr unsigned FormDepth = 3;

Conditions::Conditions(const ir::Function &F) {
  for (const ir::Block &B : F.Blocks)
    for (const ir::Instruction &I : B.Instructions)
      if (!I.Result.empty())
        Makers[I.Result] = &I;
}

static StringRef operandsOf(const ir::Instruction &I) {
  return ir::span(I.Opcode, I.Operation).drop_front(I.Opcode.size());
}

static StringRef lastWordOf(StringRef Operand) {
  return Operand.substr(Operand.rfind(' ') + 1);
}

static CmpInst::Predicate predicateOf(const ir::Instruction &Compare) {
  std::vector<StringRef> Words = ir::splitList(operandsOf(Compare).trim(), ' ');
  for (CmpInst::Predicate Each : Compare.Opcode == "icmp"
                                     ? llvm::ICmpInst::predicates()
                                     : llvm::FCmpInst::predicates())
    if (llvm::is_contained(Words, CmpInst::getPredicateName(Each)))
      return Each;
  return CmpInst::BAD_ICMP_PREDICATE;
}

uint64_t Conditions::formOf(StringRef Value, unsigned Depth) const {
  const ir::Instruction *Maker = Makers.lookup(Value);
  if (!Maker)
    return llvm::hash_value(Value);
  llvm::hash_code Form = llvm::hash_combine(Maker->Opcode, Maker->Callee);
  if (Maker->Opcode.ends_with("cmp"))
    Form = llvm::hash_combine(Form, predicateOf(*Maker));
  // Passes add flags and attributes, and a phi names blocks.
  auto AddOperand = [&](StringRef Token) {
    if (StringRef("%@-").contains(Token[0]) || llvm::isDigit(Token[0]) ||
        Token == "true" || Token == "false")
      Form = llvm::hash_combine(Form, formOf(Token, Depth - 1));
  };
  if (Depth && Maker->Opcode != "phi")
    ir::forEachToken(operandsOf(*Maker).split(", align ").first, AddOperand);
  return Form;
}

Condition Conditions::ofCompare(const ir::Instruction &Compare) const {
  std::vector<StringRef> Operands = ir::splitList(operandsOf(Compare));
  CmpInst::Predicate Test = predicateOf(Compare);
  if (Operands.size() != 2 || Test == CmpInst::BAD_ICMP_PREDICATE)
    return {formOf(Compare.Result, FormDepth)};
  StringRef Left = lastWordOf(Operands[0]), Right = lastWordOf(Operands[1]);
  // x <= 4 is x < 5, and x > 4 is x >= 5.
  std::string Next;
  if (int64_t Bound = 0;
      CmpInst::isIntPredicate(Test) &&
      (llvm::ICmpInst::isLE(Test) || llvm::ICmpInst::isGT(Test)) &&
      !Right.getAsInteger(10, Bound) && Bound < INT64_MAX) {
    Right = Next = cat(Bound + 1);
    Test = CmpInst::getFlippedStrictnessPredicate(Test);
  }
  uint64_t First = formOf(Left, FormDepth), Second = formOf(Right, FormDepth);
  if (First > Second) {
    std::swap(First, Second);
    Test = CmpInst::getSwappedPredicate(Test);
  }
  CmpInst::Predicate Plain = std::min(Test, CmpInst::getInversePredicate(Test));
  // Operands of one form cannot be told apart once they are swapped.
  bool IsAmbiguous =
      First == Second && Test != CmpInst::getSwappedPredicate(Test);
  return {llvm::hash_combine(IsAmbiguous ? Test : Plain, First, Second,
                             IsAmbiguous ? Left : ""),
          !IsAmbiguous && Plain != Test};
}

Condition Conditions::of(StringRef Value) const {
  bool IsNegated = false;
  // Code that cannot be reached may go round in a circle.
  for (unsigned Left = 8; Left; --Left) {
    const ir::Instruction *Maker = Makers.lookup(Value);
    if (!Maker)
      break;
    if (Maker->Opcode.ends_with("cmp")) {
      Condition Compared = ofCompare(*Maker);
      return {Compared.Form, Compared.IsNegated != IsNegated};
    }
    bool IsNot = Maker->Opcode == "xor" && Maker->Operation.ends_with(", true");
    if (!IsNot && Maker->Opcode != "freeze")
      break;
    IsNegated ^= IsNot;
    Value = lastWordOf(ir::splitList(operandsOf(*Maker))[0]);
  }
  const ir::Instruction *Maker = Makers.lookup(Value);
  return {formOf(Value, FormDepth), IsNegated, Maker && Maker->Opcode == "phi"};
}

} // namespace miscount

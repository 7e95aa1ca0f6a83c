#include "cases/computation/RoutineWriter.h"

namespace miscount {

std::string RoutineWriter::compute(StringRef Instruction) {
  std::string Name = fresh("%t");
  add(cat(Name, " = ", Instruction));
  return Name;
}

std::string RoutineWriter::addSlot(StringRef Type) {
  std::string Slot = fresh("%v");
  Prologue += cat("  ", Slot, " = alloca ", Type, "\n  store ", Type,
                  " zeroinitializer, ptr ", Slot, "\n");
  return Slot;
}

std::string RoutineWriter::masked(Term Parameter) {
  static constexpr StringRef Masks[] = {"%a, 3", "%b, 7", "%n, 15"};
  std::string &Name = Masked[unsigned(Parameter)];
  if (Name.empty()) {
    Name = fresh("%t");
    Prologue +=
        cat("  ", Name, " = and i32 ", Masks[unsigned(Parameter)], "\n");
  }
  return Name;
}

std::string RoutineWriter::variable(unsigned Index) {
  std::string &Slot = Variables[Index % 3];
  return Slot.empty() ? Slot = addSlot() : Slot;
}

std::string RoutineWriter::flag(unsigned Index) {
  std::string &Slot = Flags[Index % 2];
  return Slot.empty() ? Slot = addSlot("i1") : Slot;
}

std::vector<std::string> RoutineWriter::variables() const {
  std::vector<std::string> Used;
  llvm::copy_if(Variables, std::back_inserter(Used),
                [](StringRef Slot) { return !Slot.empty(); });
  return Used;
}

std::string RoutineWriter::valueOf(const Quantity &Wanted) {
  if (Wanted.IsConstant)
    return cat(Wanted.Constant);
  if (Wanted.Which == Term::Wide)
    return "%w";
  if (Wanted.Which < Term::Wide)
    return masked(Wanted.Which);
  if (Wanted.Which < Term::Counter)
    return load(variable(unsigned(Wanted.Which) - unsigned(Term::First)));
  size_t Depth = Wanted.Which == Term::Counter ? 1 : 2;
  return Counters.size() < Depth ? masked(Term::Small)
                                 : load(Counters[Counters.size() - Depth]);
}

static bool isInvariant(const Quantity &Value) {
  return Value.IsConstant || Value.Which <= Term::Wide;
}

std::string RoutineWriter::hoisted(Predicate Test) {
  Test.IsHoisted = false;
  std::string &Name =
      Hoisted[cat(unsigned(Test.What), " ", unsigned(Test.Variant), " ",
                  valueOf(Test.Left), " ", valueOf(Test.Right))];
  if (Name.empty()) {
    std::string Body = std::exchange(Code, "");
    Name = valueOf(Test);
    Prologue += std::exchange(Code, Body);
  }
  return Name;
}

std::string RoutineWriter::combine(const Predicate &Test) {
  StringRef Opcode = Test.What == Predicate::And  ? "and"
                     : Test.What == Predicate::Or ? "or"
                                                  : "xor";
  std::string Whole = valueOf(Test.Parts[0]);
  for (const Predicate &Part : llvm::drop_begin(Test.Parts)) {
    std::string Next = valueOf(Part);
    Whole =
        compute(Test.Form == Predicate::Bitwise || Test.What == Predicate::Xor
                    ? cat(Opcode, " i1 ", Whole, ", ", Next)
                : Test.What == Predicate::And
                    ? cat("select i1 ", Whole, ", i1 ", Next, ", i1 false")
                    : cat("select i1 ", Whole, ", i1 true, i1 ", Next));
  }
  return Whole;
}

std::string RoutineWriter::valueOf(const Predicate &Test) {
  static constexpr StringRef Parameters[] = {"%p", "%q", "%r"};
  static constexpr StringRef Comparisons[] = {"eq",  "ne",  "ult", "ugt",
                                              "slt", "sgt", "ule", "sge"};
  if (Test.IsHoisted &&
      (Test.What == Predicate::Compare || Test.What == Predicate::Bit) &&
      isInvariant(Test.Left) && isInvariant(Test.Right))
    return hoisted(Test);
  switch (Test.What) {
  case Predicate::Parameter:
    return Parameters[Test.Variant % 3].str();
  case Predicate::Compare: {
    std::string Left = valueOf(Test.Left), Right = valueOf(Test.Right);
    return compute(
        cat("icmp ", Comparisons[Test.Variant], " i32 ", Left, ", ", Right));
  }
  case Predicate::Bit:
    return compute(cat("icmp ", Comparisons[Test.Variant / 4], " i32 ",
                       compute(cat("and i32 ", valueOf(Test.Left), ", ",
                                   1 << Test.Variant % 4)),
                       ", 0"));
  case Predicate::Remembered:
    return load(flag(Test.Variant), "i1");
  case Predicate::Coin: {
    std::string Name = cat("@coin", Module.OpaqueFunctions++);
    Module.Lines.insert(cat("declare i1 ", Name, "() nounwind"));
    return compute(cat("call i1 ", Name, "()"));
  }
  case Predicate::Not:
    return compute(cat("xor i1 ", valueOf(Test.Parts[0]), ", true"));
  case Predicate::Expected:
    Module.Lines.insert("declare i1 @llvm.expect.i1(i1, i1)");
    return compute(cat("call i1 @llvm.expect.i1(i1 ", valueOf(Test.Parts[0]),
                       ", i1 ", Test.Variant % 2 ? "true" : "false", ")"));
  default:
    break;
  }
  if (Test.What == Predicate::Xor || Test.Form == Predicate::Selects ||
      Test.Form == Predicate::Bitwise)
    return combine(Test);

  // As clang writes && and ||: the last part's value comes through a phi.
  bool IsAnd = Test.What == Predicate::And;
  std::string Slot = addSlot("i1"), Join = fresh("join");
  store(IsAnd ? "false" : "true", Slot, "i1");
  for (const Predicate &Part : llvm::drop_end(Test.Parts)) {
    std::string Next = fresh("next");
    branch(Part, IsAnd ? Next : Join, IsAnd ? Join : Next);
    start(Next);
  }
  store(valueOf(Test.Parts.back()), Slot, "i1");
  continueAt(Join);
  return load(Slot, "i1");
}

void RoutineWriter::branch(const Predicate &Test, StringRef Yes, StringRef No) {
  if (Test.What < Predicate::Not || Test.What == Predicate::Expected ||
      Test.Form != Predicate::Branches)
    return branch(valueOf(Test), Yes, No);
  if (Test.What == Predicate::Not)
    return branch(Test.Parts[0], No, Yes);
  if (Test.What == Predicate::Xor) {
    std::string Second = valueOf(Test.Parts[1]);
    std::string Left = fresh("left"), Right = fresh("right");
    branch(Test.Parts[0], Left, Right);
    start(Left);
    branch(Second, No, Yes);
    start(Right);
    return branch(Second, Yes, No);
  }
  for (const Predicate &Part : llvm::drop_end(Test.Parts)) {
    std::string Next = fresh("next");
    if (Test.What == Predicate::And)
      branch(Part, Next, No);
    else
      branch(Part, Yes, Next);
    start(Next);
  }
  branch(Test.Parts.back(), Yes, No);
}

} // namespace miscount

// Kinds of code that LLVM's tests have, and that random statements never form.

#include "cases/computation/StatementWriter.h"

namespace miscount {

/// What Variant says beside the form, from 0 to 3.
static unsigned choiceOf(const Statement &S) {
  return S.Variant / Statement::IdiomForms % 4;
}

void StatementWriter::writeChosenLoad(const Statement &S) {
  // Nothing says that the other one can be loaded from.
  Module.Lines.insert("@weak = extern_weak global i32");
  std::string Own = addSlot(), Test = valueOf(S.When);
  store(valueOf(S.value(0)), Own);
  bool IsOwnFirst = choiceOf(S) & 1;
  std::string Chosen =
      compute(cat("select i1 ", Test, ", ptr ", IsOwnFirst ? Own : "@weak",
                  ", ptr ", IsOwnFirst ? "@weak" : Own));
  if (choiceOf(S) & 2)
    store("7", Chosen);
  Sums.push_back(addSlot());
  store(load(choiceOf(S) & 2 ? Own : Chosen), Sums.back());
}

void StatementWriter::writeFloatBound(const Statement &S) {
  static constexpr StringRef Comparisons[] = {"olt", "ugt", "ule", "oge"};
  std::string Value = compute(cat(
      "fadd float ",
      compute(cat("sitofp i32 ", valueOf(S.value(0)), " to float")), ", -2.5"));
  std::string Test = compute(cat("fcmp ", Comparisons[S.value(1).Constant % 4],
                                 " float ", Value, ", 0.0"));
  StringRef Type = choiceOf(S) & 2 ? "double" : "float";
  std::string Other = choiceOf(S) & 2 ? "0.0" : compute("fneg float " + Value);
  if (choiceOf(S) & 2)
    Value = compute(cat("fpext float ", Value, " to double"));
  if (choiceOf(S) & 1)
    std::swap(Value, Other);
  Module.Lines.insert(cat("declare void @take.", Type, "(", Type, ")"));
  add(cat("call void @take.", Type, "(", Type, " ",
          compute(cat("select i1 ", Test, ", ", Type, " ", Value, ", ", Type,
                      " ", Other)),
          ")"));
}

void StatementWriter::writeSameFields(const Statement &S) {
  Module.Lines.insert(
      {"@rows = constant [4 x [4 x i32]] [[4 x i32] [i32 1, i32 2, i32 3, i32 "
       "4], [4 x i32] [i32 1, i32 2, i32 3, i32 0], [4 x i32] [i32 1, i32 0, "
       "i32 3, i32 4], [4 x i32] zeroinitializer]",
       "@row = constant [4 x i32] [i32 1, i32 2, i32 3, i32 4]"});
  std::string Row =
      compute(cat("getelementptr inbounds [4 x i32], ptr @rows, i32 ",
                  compute(cat("and i32 ", valueOf(S.value(0)), ", 3"))));
  std::string Join = fresh("join"), Label = fresh("field"), Incoming;
  jump(Label);
  for (unsigned Field = 0, Fields = choiceOf(S) % 3 + 2;; ++Field) {
    start(Label);
    auto FieldOf = [&](StringRef Struct) {
      return load(compute(
          cat("getelementptr inbounds i32, ptr ", Struct, ", i32 ", Field)));
    };
    std::string Left = FieldOf(Row), Right = FieldOf("@row");
    std::string Same = compute(cat("icmp eq i32 ", Left, ", ", Right));
    bool IsLast = Field + 1 == Fields;
    Incoming +=
        cat(Field ? ", [" : "[", IsLast ? Same : "false", ", %", Label, "]");
    if (IsLast)
      break;
    branch(Same, Label = fresh("field"), Join);
  }
  continueAt(Join);
  store(compute("phi i1 " + Incoming), flag(S.Target), "i1");
  writeIf({Statement::If,
           0,
           0,
           {},
           {Predicate::Remembered, S.Target},
           {Statement()}});
}

void StatementWriter::writeNest(const Statement &S) {
  if (!Loops.empty())
    return;
  Module.Lines.insert("@out = global [512 x i32] zeroinitializer");
  auto Bound = [&](const Quantity &Of) {
    return Of.IsConstant
               ? cat(Of.Constant % 9 + 2)
               : compute(cat("add nuw nsw i32 ",
                             compute(cat("and i32 ", valueOf(Of), ", 7")),
                             ", 1"));
  };
  std::string Rows = Bound(S.value(0)), Columns = Bound(S.value(1));
  writeCounted(Rows, false, "ult", [&] {
    std::string Row = load(Counters.back());
    std::string Start = compute(cat("mul nuw nsw i32 ", Row, ", ", Columns));
    std::string Sum = addSlot();
    store("0", Sum);
    auto Element = [&](StringRef At) {
      return compute(cat("getelementptr inbounds i32, ptr @out, i32 ", At));
    };
    writeCounted(Columns, false, "ult", [&] {
      std::string Column = load(Counters.back());
      if (choiceOf(S) & 1)
        store(compute(cat("add i32 ", load(Sum), ", ", Column)), Sum);
      else
        store("1",
              Element(compute(cat("add nuw nsw i32 ", Start, ", ", Column))));
    });
    if (choiceOf(S) & 1)
      store(load(Sum), Element(Row));
  });
}

void StatementWriter::writeBitCount(const Statement &S) {
  std::string Rest = addSlot(), Count = addSlot();
  std::string Head = fresh("loop"), Exit = fresh("exit");
  std::string Number = compute(cat("and i32 ", valueOf(S.value(0)), ", 15"));
  store(Number, Rest);
  store("0", Count);
  if (choiceOf(S) & 1)
    branch(compute(cat("icmp eq i32 ", Number, ", 0")), Exit, Head);
  else
    jump(Head);
  start(Head);
  std::string Old = load(Rest);
  std::string New = compute(
      choiceOf(S) & 2
          ? cat("and i32 ", compute(cat("add i32 ", Old, ", -1")), ", ", Old)
          : cat("lshr i32 ", Old, ", 1"));
  store(New, Rest);
  store(compute(cat("add i32 ", load(Count), ", 1")), Count);
  branch(compute(cat("icmp eq i32 ", New, ", 0")), Exit, Head);
  start(Exit);
  Sums.push_back(Count);
}

void StatementWriter::writeTwinInvokes(const Statement &S) {
  HasInvoke = true;
  Module.Lines.insert(
      {"declare i32 @__gxx_personality_v0(...)", "declare void @twin(i32)"});
  std::string Labels[] = {fresh("then"), fresh("else")};
  std::string Normal = fresh("normal"), Pad = fresh("pad"), Join = fresh("end");
  branch(S.When, Labels[0], Labels[1]);
  for (auto [Side, Label] : llvm::enumerate(Labels)) {
    start(Label);
    add(cat("invoke void @twin(i32 ", Side * (choiceOf(S) & 1), ") to label %",
            Normal, " unwind label %", Pad));
  }
  start(Pad);
  compute("landingpad { ptr, i32 } catch ptr null");
  writeMark({});
  jump(Join);
  start(Normal);
  continueAt(Join);
}

void StatementWriter::writeRepeatedCall(const Statement &S) {
  Module.Lines.insert("declare i32 @pure(i32) nounwind willreturn readonly");
  std::string Call = cat("call i32 @pure(i32 ", valueOf(S.value(0)), ")");
  std::string Then = fresh("then"), Join = fresh("end");
  Sums.push_back(addSlot());
  std::string First = compute(Call);
  store(First, Sums.back());
  branch(S.When, Then, Join);
  start(Then);
  store(compute(cat("mul i32 ", First, ", ", compute(Call))), Sums.back());
  writeMark({});
  continueAt(Join);
}

void StatementWriter::writeIdiom(const Statement &S) {
  static constexpr void (StatementWriter::*Writers[])(const Statement &) = {
      &StatementWriter::writeChosenLoad,  &StatementWriter::writeFloatBound,
      &StatementWriter::writeSameFields,  &StatementWriter::writeNest,
      &StatementWriter::writeBitCount,    &StatementWriter::writeTwinInvokes,
      &StatementWriter::writeRepeatedCall};
  (this->*Writers[S.Variant % Statement::IdiomForms])(S);
}

} // namespace miscount

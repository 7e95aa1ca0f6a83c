// The loops of a computation. Each has a bound, unless it goes by a coin.

#include "cases/computation/StatementWriter.h"
#include "llvm/Support/SaveAndRestore.h"

namespace miscount {

static constexpr size_t MostDepth = 3;

/// Values[0], kept small; times a stride, plus Values[1].
std::string StatementWriter::boundOf(const Statement &S) {
  Quantity Base = S.value(0);
  bool IsLong = S.What == Statement::ArrayLoop && Loops.empty();
  if (Base.IsConstant)
    return cat(Base.Constant % (IsLong ? 200 : 13) + 1);
  std::string Bound = valueOf(Base);
  if (Base.Which > Term::Length)
    Bound = compute(cat("and i32 ", Bound, ", 7"));
  if (unsigned Stride = S.value(2).Constant % (IsLong ? 12 : 3); Stride)
    Bound = compute(cat("mul nuw nsw i32 ", Bound, ", ", Stride + 1));
  if (unsigned More = S.value(1).Constant % (IsLong ? 64 : 8))
    Bound = compute(cat("add nuw nsw i32 ", Bound, ", ", More));
  return Bound;
}

void StatementWriter::writeCounted(StringRef Bound, bool TestsFirst,
                                   StringRef Comparison,
                                   llvm::function_ref<void()> Inside) {
  // A Goto may skip all this, so the bound is a variable too.
  std::string Counter = addSlot(), Limit = addSlot();
  std::string Head = fresh("loop"), Latch = fresh("latch"),
              Exit = fresh("exit");
  store(Bound, Limit);
  store("0", Counter);
  auto GoOnAt = [&](StringRef Label) {
    std::string Now = load(Counter), Last = load(Limit);
    bool IsInverted = Comparison == "uge";
    branch(compute(cat("icmp ", Comparison, " i32 ", Now, ", ", Last)),
           IsInverted ? Exit : Label, IsInverted ? Label : Exit);
  };
  continueAt(Head);
  if (TestsFirst) {
    std::string Body = fresh("body");
    GoOnAt(Body);
    start(Body);
  }
  Counters.push_back(Counter);
  Loops.push_back({Exit, Latch});
  size_t Jumps = Continues;
  Inside();
  Loops.pop_back();
  Counters.pop_back();
  if (Continues != Jumps)
    continueAt(Latch);
  store(compute(cat("add nuw nsw i32 ", load(Counter), ", 1")), Counter);
  if (TestsFirst)
    jump(Head);
  else
    GoOnAt(Head);
  start(Exit);
}

static StringRef comparisonOf(const Statement &S) {
  static constexpr StringRef Comparisons[] = {"ult", "slt", "uge", "ult"};
  return Comparisons[S.Variant / 4 % 4];
}

void StatementWriter::writeLoop(const Statement &S) {
  if (Loops.size() == MostDepth)
    return write(S.Body);
  auto Form = Statement::LoopForm(S.Variant % 4);
  if (Form == Statement::TestsFirst || Form == Statement::TestsLast)
    return writeCounted(boundOf(S), Form == Statement::TestsFirst,
                        comparisonOf(S), [&] { write(S.Body); });

  // No analysis knows how often these run.
  std::string Rest = addSlot();
  std::string Head = fresh("loop"), Latch = fresh("latch"),
              Exit = fresh("exit");
  store(boundOf(S), Rest);
  auto GoOnAt = [&](StringRef Label) {
    if (Form == Statement::WhileHolds && S.When.What == Predicate::Coin)
      return branch(S.When, Label, Exit);
    std::string Going = Form == Statement::Halves ? Label.str() : fresh("next");
    branch(compute(cat("icmp ne i32 ", load(Rest), ", 0")), Going, Exit);
    if (Going != Label) {
      start(Going);
      branch(S.When, Label, Exit);
    }
  };
  Counters.push_back(Rest);
  continueAt(Head);
  if (S.Variant & 4) {
    std::string Body = fresh("body");
    GoOnAt(Body);
    start(Body);
  }
  Loops.push_back({Exit, Latch});
  size_t Jumps = Continues;
  write(S.Body);
  Loops.pop_back();
  if (Continues != Jumps)
    continueAt(Latch);
  store(compute(cat("lshr i32 ", load(Rest), ", 1")), Rest);
  if (S.Variant & 4)
    jump(Head);
  else
    GoOnAt(Head);
  Counters.pop_back();
  start(Exit);
}

void StatementWriter::writeMachine(const Statement &S) {
  if (Loops.size() == MostDepth || S.Arms.empty())
    return;
  llvm::SaveAndRestore OuterState(State, addSlot());
  llvm::SaveAndRestore<unsigned> OuterStates(States,
                                             S.Arms.size() + S.Variant % 2);
  store("0", State);
  writeCounted(boundOf(S), S.Variant & 2, comparisonOf(S), [&] {
    std::string Join = fresh("end"), Cases;
    std::vector<std::string> Labels;
    for (unsigned Index = 0; Index < S.Arms.size(); ++Index)
      Cases +=
          cat(" i32 ", Index, ", label %", Labels.emplace_back(fresh("state")));
    add(cat("switch i32 ", load(State), ", label %", Loops.back().Break, " [",
            Cases, " ]"));
    for (auto [Label, Each] : llvm::zip(Labels, S.Arms)) {
      start(Label);
      store(cat(Each.Values % States), State);
      write(Each.Body);
      jump(Join);
    }
    start(Join);
  });
}

void StatementWriter::writeArrayLoop(const Statement &S) {
  if (Loops.size() == MostDepth)
    return;
  Module.Lines.insert({"@in = global [256 x i32] zeroinitializer",
                       "@out = global [512 x i32] zeroinitializer"});
  // An offset that is not known makes the vectoriser test for overlap.
  std::string Offset =
      S.Variant % 4 == 1 ? valueOf({false, Term::Medium}) : "0";
  std::string Shift = addSlot();
  store(Offset, Shift);
  writeCounted(boundOf(S), false, comparisonOf(S), [&] {
    std::string Index = load(Counters.back());
    auto Element = [&](StringRef Array, StringRef At) {
      return compute(
          cat("getelementptr inbounds i32, ptr ", Array, ", i32 ", At));
    };
    std::string Value = load(Element(Offset == "0" ? "@in" : "@out", Index));
    std::string Done = S.Variant % 4 == 2 ? fresh("end") : "";
    if (!Done.empty()) {
      std::string Then = fresh("then");
      branch(S.When, Then, Done);
      start(Then);
    }
    if (S.Variant % 4 == 3)
      Value = compute(
          cat("select i1 ", valueOf(S.When), ", i32 ", Value, ", i32 9"));
    if (S.Variant & 16) {
      std::string Sum = addSlot();
      store(compute(cat("add i32 ", load(Sum), ", ", Value)), Sum);
      Sums.push_back(Sum);
    }
    std::string At =
        Offset == "0"
            ? Index
            : compute(cat("add nuw nsw i32 ", Index, ", ", load(Shift)));
    store(compute(cat("add i32 ", Value, ", 1")), Element("@out", At));
    if (!Done.empty())
      continueAt(Done);
  });
}

} // namespace miscount

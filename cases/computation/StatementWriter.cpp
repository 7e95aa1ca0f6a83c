#include "cases/computation/StatementWriter.h"

namespace miscount {

void StatementWriter::write(ArrayRef<Statement> Body) {
  for (const Statement &S : Body)
    if (StatementsLeft) {
      --StatementsLeft;
      write(S);
    }
}

void StatementWriter::writeBlock(StringRef Label, ArrayRef<Statement> Body,
                                 StringRef Next) {
  if (Label == Next)
    return;
  start(Label);
  write(Body);
  jump(Next);
}

std::string StatementWriter::labelFor(ArrayRef<Statement> Body, StringRef Stem,
                                      StringRef Next) {
  return Body.empty() ? Next.str() : fresh(Stem);
}

void StatementWriter::writeAssign(const Statement &S) {
  static constexpr StringRef Opcodes[] = {"",    "add", "xor",
                                          "and", "mul", "sub"};
  std::string Value = valueOf(S.value(0));
  if (StringRef Opcode = Opcodes[S.Variant % 6]; !Opcode.empty())
    Value = compute(cat(Opcode, " i32 ", Value, ", ", valueOf(S.value(1))));
  store(Value, variable(S.Target));
}

void StatementWriter::writeIf(const Statement &S) {
  std::string Join = fresh("end"), Then = fresh("then");
  std::string Else = labelFor(S.Else, "else", Join);
  branch(S.When, Then, Else);
  writeBlock(Then, S.Body, Join);
  writeBlock(Else, S.Else, Join);
  start(Join);
}

void StatementWriter::writeSwitch(const Statement &S) {
  // Cases may lie far apart, or away from zero.
  unsigned Stride = S.Variant % 4 == 1 ? 4 : 1,
           Offset = S.Variant % 4 == 2 ? 5 : 0;
  std::string Value = valueOf(S.value(0));
  if (Stride > 1 || Offset)
    Value = compute(cat(Offset ? "add" : "mul", " i32 ", Value, ", ",
                        Offset ? Offset : Stride));
  std::string Outside = Loops.empty() ? "return" : Loops.back().Break;
  std::string Join = fresh("end"),
              AfterDefault = S.DefaultLeaves ? Outside : Join;
  std::string Default = labelFor(S.Else, "default", AfterDefault);
  std::vector<std::string> Labels;
  std::string Cases;
  unsigned Taken = 0;

  for (const Arm &Each : S.Arms) {
    Labels.push_back(Each.End == Arm::IsDefault
                         ? Default
                         : labelFor(Each.Body, "case",
                                    Each.End == Arm::Leaves ? Outside : Join));
    for (unsigned Case = 0; Case < 16; ++Case)
      if ((Each.Values & ~Taken) >> Case & 1)
        Cases +=
            cat(" i32 ", Case * Stride + Offset, ", label %", Labels.back());
    Taken |= Each.Values;
  }
  bool IsCovered = !S.value(0).IsConstant && S.value(0).Which == Term::Small &&
                   (Taken & 15) == 15 && S.Variant & 4;
  std::string Otherwise = IsCovered ? fresh("never") : Default;
  add(cat("switch i32 ", Value, ", label %", Otherwise, " [", Cases, " ]"));
  if (IsCovered) {
    start(Otherwise);
    add("unreachable");
  }
  Labels.push_back(Default);
  for (auto [Index, Each] : llvm::enumerate(S.Arms))
    if (Each.End != Arm::IsDefault && !Each.Body.empty())
      writeBlock(Labels[Index], Each.Body,
                 Each.End == Arm::FallsThrough ? Labels[Index + 1]
                 : Each.End == Arm::Leaves     ? Outside
                                               : Join);
  writeBlock(Default, S.Else, AfterDefault);
  start(Join);
}

void StatementWriter::writeJump(const Statement &S) {
  std::string To = "return";
  if (S.What == Statement::Goto) {
    std::string &Label = Awaited[S.Variant % 2];
    To = Label.empty() ? Label = fresh("label") : Label;
  } else if (S.What < Statement::Return && !Loops.empty()) {
    const LoopExits &Left = S.Variant % 4 == 3 ? Loops.front() : Loops.back();
    To = S.What == Statement::Break ? Left.Break : Left.Continue;
    Continues += S.What == Statement::Continue;
  } else if (S.What == Statement::Abort && Position == 0) {
    To = fresh("abort");
  } else if (S.What == Statement::Return && S.ReturnsAtOnce) {
    To = fresh("early");
  }
  std::string Stay = fresh("stay"), Leave = labelFor(S.Body, "leave", To);
  branch(S.When, Leave, Stay);
  writeBlock(Leave, S.Body, To);
  if (StringRef(To).starts_with("abort")) {
    Module.Lines.insert("declare void @fail() cold noreturn nounwind");
    start(To);
    add("call void @fail()\n  unreachable");
  }
  if (StringRef(To).starts_with("early")) {
    start(To);
    add(cat("ret i32 ", S.Variant));
  }
  start(Stay);
}

void StatementWriter::write(const Statement &S) {
  switch (S.What) {
  case Statement::Mark:
    return writeMark(S);
  case Statement::Assign:
    return writeAssign(S);
  case Statement::Remember:
    return store(S.Variant % 4 > 1 ? valueOf(S.When)
                 : S.Variant % 4   ? "true"
                                   : "false",
                 flag(S.Target), "i1");
  case Statement::Select: {
    auto Arm = [&](unsigned Index) {
      return States ? cat(S.value(Index).Constant % States)
                    : valueOf(S.value(Index));
    };
    std::string Test = valueOf(S.When), Yes = Arm(0), No = Arm(1);
    return store(compute(cat("select i1 ", Test, ", i32 ", Yes, ", i32 ", No)),
                 States ? State : variable(S.Target));
  }
  case Statement::Store:
    Module.Lines.insert(cat("@g", S.Target, " = global i32 0"));
    return store(valueOf(S.value(0)), cat("@g", S.Target));
  case Statement::If:
    return writeIf(S);
  case Statement::Switch:
    return writeSwitch(S);
  case Statement::Loop:
    return writeLoop(S);
  case Statement::Break:
  case Statement::Continue:
  case Statement::Return:
  case Statement::Abort:
  case Statement::Goto:
    return writeJump(S);
  case Statement::Recurse:
    return writeRecursion(S);
  case Statement::Label:
    if (auto Named = Awaited.extract(S.Variant % 2))
      continueAt(Named.mapped());
    return;
  case Statement::Machine:
    return writeMachine(S);
  case Statement::ArrayLoop:
    return writeArrayLoop(S);
  case Statement::Call:
    return writeDirectCall(S);
  case Statement::IndirectCall:
    return writeIndirectCall(S);
  case Statement::Idiom:
    return writeIdiom(S);
  }
}

std::string StatementWriter::definition() {
  static constexpr StringRef Inlining[] = {"", " alwaysinline", " noinline"};
  const Routine &F = Program.Functions[Position];
  write(F.Body);
  for (const auto &[Variant, Label] : Awaited)
    continueAt(Label);
  continueAt("return");
  std::string Result;
  llvm::append_range(Sums, variables());
  for (const std::string &Slot : Sums)
    Result = Result.empty()
                 ? load(Slot)
                 : compute(cat("add i32 ", Result, ", ", load(Slot)));
  add("ret i32 " + (Result.empty() ? "0" : Result));
  return cat("define ", F.IsInternal && Position ? "internal " : "", "i32 @f",
             Position, "(i32 %a, i32 %b, i32 %n, i32 %w, i1 %p, i1 %q, i1 %r)",
             Inlining[F.Inlining],
             HasInvoke ? " personality ptr @__gxx_personality_v0" : "", " {\n",
             text(), "}\n\n");
}

std::string lowerToIR(const Computation &Program) {
  ModuleParts Module;
  std::string Text = "target triple = \"x86_64-unknown-linux-gnu\"\n\n";
  for (unsigned Position = 0; Position < Program.Functions.size(); ++Position)
    Text += StatementWriter(Program, Position, Module).definition();
  return cat(Text, llvm::join(Module.Lines, "\n"), "\n");
}

} // namespace miscount

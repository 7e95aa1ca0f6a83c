// The calls of a computation.

#include "cases/computation/StatementWriter.h"

namespace miscount {

void StatementWriter::writeCall(const Statement &S, StringRef Call) {
  std::string Result = Call.starts_with("void") ? "" : fresh("%t");
  std::string Start = Result.empty() ? "" : Result + " = ";
  if (!S.Unwinds) {
    add(cat(Start, "call ", Call));
    if (!Result.empty())
      store(Result, variable(S.Target));
    return;
  }
  HasInvoke = true;
  Module.Lines.insert("declare i32 @__gxx_personality_v0(...)");
  std::string Normal = fresh("normal"), Pad = fresh("pad");
  add(cat(Start, "invoke ", Call, " to label %", Normal, " unwind label %",
          Pad));
  start(Pad);
  // An exception that left a callee would pass through calls without weights.
  bool Resumes = Position == 0 && S.Target == 1;
  std::string Exception = compute(
      cat("landingpad { ptr, i32 } ", Resumes ? "cleanup" : "catch ptr null"));
  auto Outer = std::exchange(Awaited, {});
  write(S.Else);
  std::string Join = S.Target == 2 ? fresh("end") : "return";
  if (Resumes)
    add("resume { ptr, i32 } " + Exception);
  else
    jump(Join);
  for (const auto &[Variant, Label] : std::exchange(Awaited, Outer)) {
    start(Label);
    jump("return");
  }
  start(Normal);
  if (!Result.empty())
    store(Result, variable(S.Target));
  if (S.Target == 2)
    continueAt(Join);
}

std::string StatementWriter::argumentsOf(const Statement &S) {
  static constexpr StringRef Own[] = {"%a", "%b", "%n", "%w", "%p", "%q", "%r"};
  std::vector<std::string> Arguments;
  for (auto [Index, Name] : llvm::enumerate(Own)) {
    Quantity Given = S.value(Index);
    bool IsGiven = Index < S.Values.size();
    if (Index < 4)
      Arguments.push_back(cat("i32 ", IsGiven ? valueOf(Given) : Name.str()));
    else if (IsGiven && Given.IsConstant)
      Arguments.push_back(Given.Constant % 2 ? "i1 true" : "i1 false");
    else
      Arguments.push_back(cat("i1 ", Name));
  }
  return cat("(", llvm::join(Arguments, ", "), ")");
}

void StatementWriter::writeMark(const Statement &S) {
  std::string Name = S.Variant % 4 ? cat("@shared", S.Variant % 4)
                                   : cat("@mark", Module.OpaqueFunctions++);
  bool HasArgument = !S.Values.empty();
  Name += HasArgument ? "of" : "";
  Module.Lines.insert(cat("declare void ", Name, HasArgument ? "(i32)" : "()"));
  writeCall(S, cat("void ", Name, "(",
                   HasArgument ? "i32 " + valueOf(S.Values[0]) : "", ")"));
}

void StatementWriter::writeDirectCall(const Statement &S) {
  // Calls go to later functions only, so that the program ends.
  if (size_t Later = Program.Functions.size() - Position - 1)
    writeCall(S,
              cat("i32 @f", Position + 1 + S.Variant % Later, argumentsOf(S)));
}

void StatementWriter::writeIndirectCall(const Statement &S) {
  size_t Last = Program.Functions.size() - 1;
  // A local function has another name in a profile.
  std::string Third = Last > Position && !Program.Functions[Last].IsInternal
                          ? cat("@f", Last)
                          : "@target2";
  // Only a function with a body is promoted.
  for (unsigned Index = 0; Index < 3; ++Index)
    Module.Lines.insert(cat("define i32 @target", Index,
                            "(i32, i32, i32, i32, i1, i1, i1) {\n  call void "
                            "@reached",
                            Index, "()\n  ret i32 ", Index,
                            "\n}\ndeclare void @reached", Index, "()"));
  std::string Callee;
  if (S.Variant % 4 == 0) {
    Callee = compute(
        cat("select i1 ", valueOf(S.When), ", ptr @target0, ptr ", Third));
  } else {
    std::string Table = cat("@targets", Position);
    Module.Lines.insert(cat(Table, " = constant [4 x ptr] [ptr @target0, ptr ",
                            Third, ", ptr @target1, ptr @target0]"));
    std::string Index = compute(cat("and i32 ", valueOf(S.value(0)), ", 3"));
    Callee = load(
        compute(cat("getelementptr ptr, ptr ", Table, ", i32 ", Index)), "ptr");
  }
  writeCall(S, cat("i32 ", Callee, argumentsOf({})));
}

void StatementWriter::writeRecursion(const Statement &S) {
  std::string Again = fresh("again"), Stay = fresh("stay");
  std::string Length = valueOf({false, Term::Length});
  if (S.Variant & 1) {
    std::string Next = fresh("next");
    branch(S.When, Next, Stay);
    start(Next);
  }
  branch(compute(cat("icmp ne i32 ", Length, ", 0")), Again, Stay);
  start(Again);
  write(S.Body);
  std::string Shorter =
      compute(cat(S.Variant & 2 ? "lshr" : "sub", " i32 ", Length, ", 1"));
  std::string Result =
      compute(cat("call i32 @f", Position, "(i32 %b, i32 %a, i32 ", Shorter,
                  ", i32 %w, i1 %q, i1 %p, i1 %r)"));
  add("ret i32 " +
      (S.Variant & 4 ? compute(cat("add i32 ", Result, ", 3")) : Result));
  start(Stay);
}

} // namespace miscount

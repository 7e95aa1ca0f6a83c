// The straight-line code of a function, and its locations.
#include "cases/program/FunctionText.h"
#include "formats/ir/Discriminator.h"

namespace miscount {

void FunctionText::moveTo(unsigned AtLine, unsigned Discriminator) {
  if (Subprogram.empty())
    return;
  std::string Scope = Subprogram;
  if (Discriminator)
    Scope = M.node(cat("!DILexicalBlockFile(scope: ", Scope,
                       ", file: !1, discriminator: ", Discriminator, ")"));
  Here = ", !dbg " +
         M.node(cat("!DILocation(line: ", AtLine, ", scope: ", Scope, ")"));
}

void FunctionText::place(const Operation &Op) {
  unsigned Base = NextDiscriminator++ % 31 + 1;
  // FS mode keeps the base in the low byte as it is, and has no factors.
  bool IsPlain = M.P.FlowSensitiveMode;
  switch (Op.Where) {
  case Operation::NewLine:
    return moveTo(++Line);
  case Operation::SameLine:
    return moveTo(Line);
  case Operation::Discriminated:
    return moveTo(Line, IsPlain ? Base : encodeDiscriminator(Base));
  case Operation::Duplicated:
    return moveTo(
        ++Line, IsPlain ? Base : encodeDiscriminator(Base % 3, 2 + Op.Operand));
  case Operation::Nowhere:
    // The verifier wants a location on every call that could be inlined.
    if (!Op.isCall() || Op.What == Operation::CallExternal)
      return Here.clear();
    [[fallthrough]];
  case Operation::LineZero:
    return moveTo(0);
  case Operation::EarlierLine:
    return moveTo(FirstLine + 1 + Op.Operand % (Line - FirstLine + 1));
  case Operation::WidelyDiscriminated:
    return moveTo(Line, IsPlain
                            ? Base | 1 << (5 + Op.Operand % 3)
                            : encodeWideBase(Base | 1 << (5 + Op.Operand % 7)));
  }
}

void FunctionText::work(unsigned Value) {
  emit("store volatile i32 ", Value, ", ", M.pointerTo("i32"), " @io");
}

/// Returns the name of the result.
std::string FunctionText::compute(unsigned Operand, StringRef Argument) {
  std::string Value = Argument.str();
  if (Operand % 2)
    emit(Value = fresh("%d"), " = load i32, ", M.pointerTo("i32"), " @data");
  for (StringRef Opcode : {"add", "mul", "xor"}) {
    std::string Source = std::exchange(Value, fresh("%a"));
    emit(Value, " = ", Opcode, " i32 ", Source, ", ", 3 + Operand / 8 * 4);
  }
  return Value;
}

FunctionText::Callee FunctionText::callee(unsigned Operand) const {
  // Small operands call later functions; large ones may recurse.
  unsigned Count = M.P.Functions.size(), Later = Count - Index - 1;
  if (Operand < 12 && Later == 0)
    return {"void", cat("@external", Operand % 3)};
  unsigned Target = Operand < 12 ? Index + 1 + Operand % Later
                                 : (Index + Count * 4 - (Operand - 12)) % Count;
  if (!M.exists(Target))
    return {"void", "@external0"};
  return {M.resultOf(Target), "@" + symbolName(M.P, Target, M.Which)};
}

FunctionText::Callee FunctionText::loadedCallee(StringRef Result) {
  std::string Type = M.pointerTo("void (i32)"), Name = fresh("%p");
  emit(Name, " = load volatile ", Type, ", ", M.pointerTo(Type), " @pointer");
  // A typed pointer fixes the result's type.
  return {M.Caps.OpaquePointers ? Result : "void", Name};
}

std::string FunctionText::bundle(unsigned Operand) {
  if (!M.Caps.WidePrograms)
    return "";
  if (!M.P.AArch64 || Operand % 4 == 3)
    return cat(" [ \"kcfi\"(i32 ", 1000 + Operand, ") ]");
  M.SignsPointers = true;
  return cat(" [ \"ptrauth\"(i32 ", Operand % 2, ", i64 ", Operand / 4, ") ]");
}

void FunctionText::operation(const Operation &Op, StringRef Argument) {
  static constexpr StringRef Calling[] = {"call", "tail call", "notail call"};
  auto Store = [&](StringRef Value) {
    emit("store i32 ", Value, ", ", M.pointerTo("i32"), " @data");
  };
  place(Op);
  Callee Target;
  std::string Bundle;
  switch (Op.What) {
  case Operation::Work:
    return work(Op.Operand);
  case Operation::Store:
    return Store(cat(Op.Operand % 2));
  case Operation::Compute:
    return Store(compute(Op.Operand, Argument));
  case Operation::Intrinsic:
    return emit("call void @llvm.", Op.Operand % 2 ? "donothing" : "sideeffect",
                "()");
  case Operation::CallExternal:
    Target = {"void", cat("@external", Op.Operand % 3)};
    break;
  case Operation::CallForResult:
    if (Op.Operand % 3 == 2) {
      Target = loadedCallee("i32");
      break;
    }
    Target = {"i32", Op.Operand % 3 ? "@pure" : "@value"};
    M.Declarations.insert(
        cat("declare i32 ", Target.Name, "(i32)",
            Op.Operand % 3 ? " nounwind readnone willreturn" : "", "\n"));
    break;
  case Operation::CallWithBundle:
    Bundle = bundle(Op.Operand);
    [[fallthrough]];
  case Operation::CallIndirect:
    Target = loadedCallee("void");
    Calls.emplace_back(Target, Here);
    break;
  case Operation::CopyCall:
    if (!Calls.empty()) {
      std::tie(Target, Here) = Calls[Op.Operand % Calls.size()];
      if (Target.Name[0] == '%')
        Target = loadedCallee(Target.Result);
      break;
    }
    [[fallthrough]];
  case Operation::CallDirect:
    Target = callee(Op.Operand);
    Calls.emplace_back(Target, Here);
  }
  std::string Result = Target.Result == "void" ? "" : fresh("%r");
  emit(Result, Result.empty() ? "" : " = ", Calling[Op.Marker], " ",
       Target.Result, " ", Target.Name, "(i32 ", Argument, ")", Bundle);
  if (!Result.empty() && Op.Marker != Operation::Tail)
    Store(Result);
}

void FunctionText::operations(const ProgramBlock &B, StringRef Argument) {
  for (const Operation &Op : B.Operations)
    operation(Op, Argument);
}

} // namespace miscount

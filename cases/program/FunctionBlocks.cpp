// The control flow of a function.
#include "cases/program/FunctionText.h"

namespace miscount {

/// A block with a line of its own, so that the profile has its count.
void FunctionText::plainBlock(StringRef Name, StringRef Next) {
  label(Name);
  moveTo(++Line);
  work(mark());
  emit("br label %", Next);
}

std::string FunctionText::input(const ProgramBlock &B) {
  moveTo(++Line);
  std::string Value = fresh("%v");
  if (B.TestsArgument)
    emit(Value, " = and i32 %x, 7");
  else
    emit(Value, " = load volatile i32, ", M.pointerTo("i32"), " @io");
  return Value;
}

/// Ends the block with a branch to two new labels.
std::pair<std::string, std::string> FunctionText::fork(const ProgramBlock &B) {
  std::string Value = input(B), Test = fresh("%c");
  std::string Left = fresh("left"), Right = fresh("right");
  emit(Test, " = icmp eq i32 ", Value, ", 0");
  emit("br i1 ", Test, ", label %", Left, ", label %", Right);
  return {Left, Right};
}

void FunctionText::twinnedArms(const ProgramBlock &B) {
  auto [Left, Right] = fork(B);
  std::string Join = fresh("join"), Phi = fresh("%phi");
  std::vector<std::string> Entries;
  for (const std::string &Arm : {Left, Right}) {
    label(Arm);
    operations(B);
    moveTo(++Line);
    Entries.push_back(cat("[ ", compute(B.Operand, "%x"), ", %", Arm, " ]"));
    emit("br label %", Join);
  }
  label(Join);
  moveTo(++Line);
  emit(Phi, " = phi i32 ", llvm::join(Entries, ", "));
  emit("store volatile i32 ", Phi, ", ", M.pointerTo("i32"), " @io");
}

void FunctionText::expandedMacro(const ProgramBlock &B) {
  operations(B);
  unsigned MacroLine = Line + 1;
  for (unsigned Left = 17 + B.Operand % 4; Left--;) {
    Line = MacroLine - 1;
    auto [Then, Join] = fork({});
    label(Then);
    work(mark());
    emit("br label %", Join);
    label(Join);
  }
}

void FunctionText::bait(const ProgramBlock &B) {
  if (B.Bait == ProgramBlock::NoBait)
    return operations(B);
  if (B.Bait == ProgramBlock::Twinned)
    return twinnedArms(B);
  if (B.Bait == ProgramBlock::Expanded)
    return expandedMacro(B);
  std::string Join = fresh("join"), Phi = fresh("%phi");
  if (B.Bait == ProgramBlock::Unrollable) {
    std::string Before = Current, Loop = fresh("loop"), Back = fresh("back");
    std::string Next = fresh("%i"), Test = fresh("%c");
    moveTo(++Line);
    work(mark());
    emit("br label %", Loop);
    label(Loop);
    emit(Phi, " = phi i32 [ 0, %", Before, " ], [ ", Next, ", %", Back, " ]");
    operations(B, Phi);
    moveTo(++Line);
    emit(Next, " = add i32 ", Phi, ", 1");
    emit(Test, " = icmp ult i32 ", Next, ", ", 2 + B.Operand % 3);
    emit("br i1 ", Test, ", label %", Back, ", label %", Join);
    plainBlock(Back, Loop);
    return label(Join);
  }

  auto [Left, Right] = fork(B);
  if (B.Bait == ProgramBlock::Outlinable) {
    label(Right);
    operations(B);
    moveTo(++Line);
    if (B.Operand % 2) {
      M.Declarations.insert("declare void @rare() cold\n");
      emit("call void @rare()");
    }
    emit("br label %", Left);
    return label(Left);
  }
  for (const std::string &Arm : {Left, Right}) {
    if (B.Bait != ProgramBlock::Mergeable) {
      plainBlock(Arm, Join);
      continue;
    }
    // An arm's own work comes first to allow sinking, or last for hoisting.
    label(Arm);
    if (B.Operand % 2)
      operations(B);
    moveTo(++Line);
    emit("call void @external", Arm == Left ? 1 : 2, "(i32 ", mark(), ")");
    if (B.Operand % 2 == 0)
      operations(B);
    moveTo(Line);
    emit("br label %", Join);
  }
  label(Join);
  if (B.Bait == ProgramBlock::Mergeable)
    return;
  moveTo(++Line);
  emit(Phi, " = phi i32 [ 0, %", Left, " ], [ 1, %", Right, " ]");
  operations(B, Phi);
  if (B.Bait == ProgramBlock::Splittable)
    return;
  std::string Test = fresh("%c"), Then = fresh("then"), After = fresh("after");
  moveTo(++Line);
  emit(Test, " = icmp eq i32 ", Phi, ", 0");
  emit("br i1 ", Test, ", label %", Then, ", label %", After);
  plainBlock(Then, After);
  label(After);
}

std::string FunctionText::weights(const ProgramBlock &B, unsigned Count) {
  if (!B.GivenWeight)
    return "";
  std::string Node = cat("!{!\"branch_weights\", i32 ", B.GivenWeight);
  for (unsigned I = 1; I < Count; ++I)
    Node += cat(", i32 ", 101 - B.GivenWeight);
  return ", !prof " + M.node(Node + "}");
}

void FunctionText::leave() {
  if (F.has(ProgramFunction::Coroutine))
    return emit("br label %release");
  emit(F.has(ProgramFunction::ReturnsValue) ? "ret i32 %x" : "ret void");
}

/// Ends the function with a call, which is musttail where the types allow that.
void FunctionText::tailCall(const ProgramBlock &B) {
  auto [Type, Name] = callee(B.Operand);
  bool Fits = Type == M.resultOf(Index) && !F.has(ProgramFunction::Coroutine);
  std::string Result = Type == "void" ? "" : fresh("%r");
  moveTo(++Line);
  emit(Result, Result.empty() ? "" : " = ", Fits ? "musttail " : "", "call ",
       Type, " ", Name, "(i32 %x)");
  if (Fits && !Result.empty())
    return emit("ret i32 ", Result);
  leave();
}

void FunctionText::exit(const ProgramBlock &B, unsigned Number) {
  // Labels b1 to bN follow the entry; bN only returns.
  unsigned Count = F.Blocks.size();
  std::vector<std::pair<std::string, std::string>> Detours;
  auto Successor = [&](unsigned Slot) {
    unsigned Distance = Slot < B.Successors.size() ? B.Successors[Slot] : Slot;
    std::string Label = cat("b", 1 + (Number + Distance) % Count);
    if (B.KeepsCriticalEdges || B.Exit == ProgramBlock::Jump)
      return "label %" + Label;
    auto Detour = llvm::find_if(
        Detours, [&](const auto &Edge) { return Edge.second == Label; });
    if (Detour == Detours.end())
      Detour = Detours.insert(Detour, {fresh("edge"), Label});
    return "label %" + Detour->first;
  };

  if (B.Exit == ProgramBlock::Branch) {
    std::string Value = input(B), Test = fresh("%c"), Taken = Successor(0);
    emit(Test, " = icmp eq i32 ", Value, ", ", B.Operand % 2);
    emit("br i1 ", Test, ", ", Taken, ", ", Successor(1), weights(B, 2));
  } else if (B.Exit == ProgramBlock::Switch) {
    unsigned Ways = std::max<size_t>(2, B.Successors.size());
    std::string Value = input(B), Default = Successor(0), Cases;
    for (unsigned Slot = 1; Slot < Ways; ++Slot)
      Cases += cat("    i32 ", Slot, ", ", Successor(Slot), "\n");
    emit("switch i32 ", Value, ", ", Default, " [\n", Cases, "  ]",
         weights(B, Ways));
  } else {
    moveTo(++Line);
    if (!B.IsThin)
      work(mark());
  }

  switch (B.Exit) {
  case ProgramBlock::FallThrough:
    return emit("br label %b", Number + 1);
  case ProgramBlock::Jump:
    return emit("br ", Successor(0));
  case ProgramBlock::MustTailCall:
    return tailCall(B);
  case ProgramBlock::Return:
    return leave();
  case ProgramBlock::Unreachable:
    emit("call void @external0(i32 0)");
    return emit("unreachable");
  case ProgramBlock::Invoke: {
    std::string Pad = fresh("pad"), Caught = fresh("%e");
    std::string Type = cat("{ ", M.pointerTo("i8"), ", i32 }");
    moveTo(++Line);
    Callee Target = callee(B.Operand);
    emit(Target.Result == "void" ? "" : fresh("%r") + " = ", "invoke ",
         Target.Result, " ", Target.Name, "(i32 %x)\n          to ",
         Successor(0), " unwind label %", Pad);
    label(Pad);
    moveTo(++Line);
    emit(Caught, " = landingpad ", Type, "\n          cleanup");
    if (B.Successors.size() > 1)
      emit("br ", Successor(1));
    else
      emit("resume ", Type, " ", Caught);
    break;
  }
  case ProgramBlock::Branch:
  case ProgramBlock::Switch:
    break;
  }
  for (const auto &[Name, Next] : Detours)
    plainBlock(Name, Next);
}

} // namespace miscount

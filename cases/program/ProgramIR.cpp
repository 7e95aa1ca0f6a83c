// Writes a Program as IR.
#include "cases/program/Program.h"
#include "formats/ir/Discriminator.h"

namespace miscount {

std::string linkageName(const Program &P, unsigned Index, Build Which) {
  const ProgramFunction &F = P.Functions[Index];
  bool IsNew = Which == Build::Optimised;
  std::string Base =
      cat(IsNew && F.Change == ProgramFunction::Renamed ? "g" : "f", Index);
  StringRef Space = IsNew && P.Remapped ? "new" : "old";
  switch (F.Name) {
  case ProgramFunction::Mangled:
    return cat("_ZN3", Space, "2", Base, "Ei");
  case ProgramFunction::Overloaded:
    return cat("_ZN3", Space, "4overE2", Base);
  case ProgramFunction::Unique:
    return cat("_ZL2", Base, "i.__uniq.2718281828");
  default:
    return Base;
  }
}

std::string symbolName(const Program &P, unsigned Index, Build Which) {
  std::string Name = linkageName(P, Index, Which);
  switch (P.Functions[Index].Name) {
  case ProgramFunction::Promoted:
    return cat(Name, ".llvm.", Which == Build::Trained ? 31415 : 92653);
  case ProgramFunction::Part:
    return cat(Name, ".part.0");
  case ProgramFunction::Cloned:
    return cat(Name, ".specialized.1");
  default:
    return Name;
  }
}

namespace {

/// What the functions of one module share.
struct ModuleText {
  const Program &P;
  Build Which;
  const Dialect &D;
  std::string Metadata;
  unsigned NextNode = 6;

  std::string node(const std::string &Value) {
    Metadata += cat("!", NextNode, " = ", Value, "\n");
    return cat("!", NextNode++);
  }
  std::string pointerTo(StringRef Type) const {
    return D.OpaquePointers ? "ptr" : cat(Type, "*");
  }
  bool exists(unsigned Index) const {
    return P.Functions[Index].Change != (Which == Build::Trained
                                             ? ProgramFunction::Added
                                             : ProgramFunction::Removed);
  }
};

class FunctionText {
public:
  FunctionText(ModuleText &M, unsigned Index)
      : M(M), F(M.P.Functions[Index]), Index(Index),
        FirstLine(1000 * Index + 10), Line(FirstLine) {}

  std::string write(bool IsShared);

private:
  bool changed(ProgramFunction::ChangeKind Kind) const {
    return M.Which == Build::Optimised && F.Change == Kind;
  }
  std::string fresh(StringRef Stem) { return cat(Stem, NextName++); }
  void label(StringRef Name) { Body += cat(Current = Name.str(), ":\n"); }
  template <typename... Pieces> void emit(const Pieces &...Parts) {
    Body += cat("  ", Parts..., Here, "\n");
  }

  void moveTo(unsigned AtLine, unsigned Discriminator = 0);
  void place(const Operation &Op);
  void work(unsigned Value);
  void plainBlock(StringRef Name, StringRef Next);
  std::string callee(unsigned Operand) const;
  std::string input(const ProgramBlock &B);
  std::pair<std::string, std::string> fork(const ProgramBlock &B);
  void operation(const Operation &Op, StringRef Argument);
  void operations(const ProgramBlock &B, StringRef Argument = "%x");
  void bait(const ProgramBlock &B);
  std::string weights(const ProgramBlock &B, unsigned Count);
  void exit(const ProgramBlock &B, unsigned Number);

  ModuleText &M;
  const ProgramFunction &F;
  unsigned Index, FirstLine, Line;
  unsigned NextName = 0, NextDiscriminator = 0;
  std::string Subprogram, Body, Current;
  /// The attachment that the next instruction gets.
  std::string Here;
  /// Direct calls so far, with their attachments.
  std::vector<std::pair<std::string, std::string>> Calls;
};

} // namespace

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
    if (Op.What != Operation::CallDirect &&
        Op.What != Operation::CallIndirect && Op.What != Operation::CopyCall)
      return Here.clear();
    [[fallthrough]];
  case Operation::LineZero:
    return moveTo(0);
  case Operation::EarlierLine:
    return moveTo(FirstLine + 1 + Op.Operand % (Line - FirstLine + 1));
  }
}

void FunctionText::work(unsigned Value) {
  emit("store volatile i32 ", Value, ", ", M.pointerTo("i32"), " @io");
}

/// A block with a line of its own, so that the profile has its count.
void FunctionText::plainBlock(StringRef Name, StringRef Next) {
  label(Name);
  moveTo(++Line);
  work(Line);
  emit("br label %", Next);
}

std::string FunctionText::callee(unsigned Operand) const {
  // Small operands call later functions; large ones may recurse.
  unsigned Count = M.P.Functions.size(), Later = Count - Index - 1;
  if (Operand < 12 && Later == 0)
    return cat("@external", Operand % 3);
  unsigned Target = Operand < 12 ? Index + 1 + Operand % Later
                                 : (Index + Count * 4 - (Operand - 12)) % Count;
  return M.exists(Target) ? "@" + symbolName(M.P, Target, M.Which)
                          : "@external0";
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

void FunctionText::operation(const Operation &Op, StringRef Argument) {
  static constexpr StringRef Calling[] = {"call", "tail call", "notail call"};
  place(Op);
  std::string Target;
  switch (Op.What) {
  case Operation::Work:
    return work(Op.Operand);
  case Operation::Store:
    return emit("store i32 ", Op.Operand % 2, ", ", M.pointerTo("i32"),
                " @data");
  case Operation::Intrinsic:
    return emit("call void @llvm.", Op.Operand % 2 ? "donothing" : "sideeffect",
                "()");
  case Operation::CallExternal:
    Target = cat("@external", Op.Operand % 3);
    break;
  case Operation::CallIndirect: {
    std::string Type = M.pointerTo("void (i32)");
    emit(Target = fresh("%p"), " = load volatile ", Type, ", ",
         M.pointerTo(Type), " @pointer");
    Calls.emplace_back(Target, Here);
    break;
  }
  case Operation::CopyCall:
    if (!Calls.empty()) {
      std::tie(Target, Here) = Calls[Op.Operand % Calls.size()];
      if (Target[0] == '%') {
        std::string Type = M.pointerTo("void (i32)");
        emit(Target = fresh("%p"), " = load volatile ", Type, ", ",
             M.pointerTo(Type), " @pointer");
      }
      break;
    }
    [[fallthrough]];
  case Operation::CallDirect:
    Target = callee(Op.Operand);
    Calls.emplace_back(Target, Here);
  }
  emit(Calling[Op.Marker], " void ", Target, "(i32 ", Argument, ")");
}

void FunctionText::operations(const ProgramBlock &B, StringRef Argument) {
  for (const Operation &Op : B.Operations)
    operation(Op, Argument);
}

void FunctionText::bait(const ProgramBlock &B) {
  if (B.Bait == ProgramBlock::NoBait)
    return operations(B);
  std::string Join = fresh("join"), Phi = fresh("%phi");
  if (B.Bait == ProgramBlock::Unrollable) {
    std::string Before = Current, Loop = fresh("loop"), Back = fresh("back");
    std::string Next = fresh("%i"), Test = fresh("%c");
    moveTo(++Line);
    work(Line);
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
    emit("call void @external", Arm == Left ? 1 : 2, "(i32 ", Line, ")");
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
      work(Line);
  }

  switch (B.Exit) {
  case ProgramBlock::FallThrough:
    return emit("br label %b", Number + 1);
  case ProgramBlock::Jump:
    return emit("br ", Successor(0));
  case ProgramBlock::MustTailCall:
    moveTo(++Line);
    emit("musttail call void ", callee(B.Operand), "(i32 %x)");
    [[fallthrough]];
  case ProgramBlock::Return:
    return emit("ret void");
  case ProgramBlock::Unreachable:
    emit("call void @external0(i32 0)");
    return emit("unreachable");
  case ProgramBlock::Invoke: {
    std::string Pad = fresh("pad"), Caught = fresh("%e");
    std::string Type = cat("{ ", M.pointerTo("i8"), ", i32 }");
    moveTo(++Line);
    emit("invoke void ", callee(B.Operand), "(i32 %x)\n          to ",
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

std::string FunctionText::write(bool IsShared) {
  static constexpr StringRef Linkages[] = {"", "internal ", "linkonce_odr ",
                                           "weak ", "available_externally "};
  std::string Linkage = linkageName(M.P, Index, M.Which);
  if (!F.has(ProgramFunction::NoDebugInfo)) {
    std::string Names = cat("name: \"", Linkage, "\"");
    if (Linkage[0] == '_')
      Names =
          cat("name: \"",
              F.Name == ProgramFunction::Overloaded ? "over" : cat("f", Index),
              "\", linkageName: \"", Linkage, "\"");
    Subprogram =
        M.node(cat("distinct !DISubprogram(", Names,
                   ", scope: !1, file: !1, line: ", FirstLine,
                   ", type: !3, spFlags: DISPFlagDefinition, unit: !0)"));
  }

  label("b0");
  moveTo(++Line);
  if (!F.Blocks[0].IsThin)
    work(Index);
  Line += F.LineGap;
  if (changed(ProgramFunction::MovedLines))
    Line += 3;
  if (changed(ProgramFunction::AddedCall))
    operation({Operation::CallExternal, 1}, "0");
  if (changed(ProgramFunction::AddedBranch))
    bait({{}, {}, {}, ProgramBlock::Splittable});
  for (auto [Number, B] : llvm::enumerate(F.Blocks)) {
    if (Number)
      label(cat("b", Number));
    bait(B);
    exit(B, Number);
  }
  label(cat("b", F.Blocks.size()));
  moveTo(++Line);
  emit("ret void");

  std::string Personality;
  if (StringRef(Body).contains("landingpad"))
    Personality = cat(" personality ", M.pointerTo("i32 (...)"),
                      " @__gxx_personality_v0");
  // Another module can only call what this one exports.
  bool Exports = IsShared && F.Linkage != ProgramFunction::Weak;
  return cat("define ", Exports ? "" : Linkages[F.Linkage], "void @",
             symbolName(M.P, Index, M.Which), "(i32 %x) #", Index, Personality,
             Subprogram.empty() ? "" : " !dbg ", Subprogram, " {\n", Body,
             "}\n");
}

static std::string attributesOf(const Program &P, const ProgramFunction &F) {
  static constexpr StringRef Inlining[] = {"", " noinline", " alwaysinline",
                                           " inlinehint"};
  std::string Text = Inlining[F.Inlining].str();
  auto Add = [&](bool Wanted, StringRef Attribute) {
    Text += Wanted ? cat(" ", Attribute) : "";
  };
  Add(F.has(ProgramFunction::OptimizeForSize), "optsize");
  Add(F.has(ProgramFunction::Cold), "cold");
  Add(!F.has(ProgramFunction::NoSampleProfile), "\"use-sample-profile\"");
  Add(F.has(ProgramFunction::AccurateProfile), "\"profile-sample-accurate\"");
  Add(F.has(ProgramFunction::TargetFeatures),
      P.AArch64 ? "\"target-features\"=\"+crc\""
                : "\"target-features\"=\"+avx2\"");
  StringRef Policy = F.has(ProgramFunction::ElideAllSuffixes) ? "all"
                     : F.has(ProgramFunction::ElideNoSuffix)  ? "none"
                                                              : "selected";
  Add(F.Name >= ProgramFunction::Promoted,
      cat("\"sample-profile-suffix-elision-policy\"=\"", Policy, "\""));
  return Text.empty() ? " nonlazybind" : Text;
}

std::string lowerToIR(const Program &P, Build Which, const Dialect &D,
                      llvm::function_ref<bool(unsigned)> Defines) {
  ModuleText M{P, Which, D};
  std::string Text =
      cat("target triple = \"", P.AArch64 ? "aarch64" : "x86_64",
          "-unknown-linux-gnu\"\n@io = external global i32\n"
          "@data = external global i32\n@pointer = external global ",
          M.pointerTo("void (i32)"), "\n");
  std::string Attributes;
  for (auto [Index, F] : llvm::enumerate(P.Functions)) {
    if (!M.exists(Index))
      continue;
    if (Defines && !Defines(Index)) {
      Text += cat("declare void @", symbolName(P, Index, Which), "(i32)\n");
      continue;
    }
    Text += FunctionText(M, Index).write(bool(Defines));
    Attributes +=
        cat("attributes #", Index, " = {", attributesOf(P, F), " }\n");
  }
  return cat(Text, R"(declare void @external0(i32)
declare void @external1(i32)
declare void @external2(i32)
declare i32 @__gxx_personality_v0(...)
declare void @llvm.donothing()
declare void @llvm.sideeffect()
)",
             Attributes, R"(!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!4, !5}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly, debugInfoForProfiling: true)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{}
!3 = !DISubroutineType(types: !2)
!4 = !{i32 2, !"Debug Info Version", i32 3}
!5 = !{i32 2, !"Dwarf Version", i32 4}
)",
             M.Metadata);
}

} // namespace miscount

// Writes a Program as IR.
#include "cases/program/FunctionText.h"

namespace miscount {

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
  bool IsCoroutine = F.has(ProgramFunction::Coroutine);
  if (!F.Blocks[0].IsThin)
    work(F.has(ProgramFunction::Anonymous) ? 0 : Index);
  if (IsCoroutine)
    startCoroutine();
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
    if (IsCoroutine && Number && B.Operand % 2)
      suspend();
    bait(B);
    exit(B, Number);
  }
  label(cat("b", F.Blocks.size()));
  moveTo(++Line);
  leave();
  if (IsCoroutine)
    endCoroutine();

  std::string Personality;
  if (StringRef(Body).contains("landingpad"))
    Personality = cat(" personality ", M.pointerTo("i32 (...)"),
                      " @__gxx_personality_v0");
  // Another module can only call what this one exports.
  bool Exports = IsShared && F.Linkage != ProgramFunction::Weak;
  return cat("define ", Exports ? "" : Linkages[F.Linkage], M.resultOf(Index),
             " @", symbolName(M.P, Index, M.Which), "(i32 %x) #", Index,
             Personality, Subprogram.empty() ? "" : " !dbg ", Subprogram,
             " {\n", Body, "}\n");
}

static std::string featuresOf(const ModuleText &M, const ProgramFunction &F) {
  std::vector<StringRef> Features;
  if (F.has(ProgramFunction::TargetFeatures))
    Features.push_back(M.P.AArch64 ? "+crc" : "+avx2");
  if (F.has(ProgramFunction::OtherTargetFeatures))
    Features.push_back(M.P.AArch64 ? "+lse" : "+bmi");
  if (M.SignsPointers)
    Features.push_back("+pauth");
  return llvm::join(Features, ",");
}

static std::string attributesOf(const ModuleText &M, const ProgramFunction &F) {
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
  Add(F.has(ProgramFunction::Coroutine), "presplitcoroutine");
  std::string Features = featuresOf(M, F);
  Add(!Features.empty(), cat("\"target-features\"=\"", Features, "\""));
  StringRef Policy = F.has(ProgramFunction::ElideAllSuffixes) ? "all"
                     : F.has(ProgramFunction::ElideNoSuffix)  ? "none"
                                                              : "selected";
  Add(F.Name == ProgramFunction::Dotted ? Policy != "selected"
                                        : F.Name >= ProgramFunction::Promoted,
      cat("\"sample-profile-suffix-elision-policy\"=\"", Policy, "\""));
  return Text.empty() ? " nonlazybind" : Text;
}

std::string lowerToIR(const Program &P, Build Which, const Capabilities &Caps,
                      llvm::function_ref<bool(unsigned)> Defines) {
  ModuleText M{P, Which, Caps};
  std::string Text =
      cat("target triple = \"", P.AArch64 ? "aarch64" : "x86_64",
          "-unknown-linux-gnu\"\n@io = external global i32\n"
          "@data = external global i32\n@pointer = external global ",
          M.pointerTo("void (i32)"), "\n");
  std::vector<unsigned> Defined;
  for (unsigned Index = 0; Index < P.Functions.size(); ++Index) {
    if (!M.exists(Index))
      continue;
    if (Defines && !Defines(Index)) {
      Text += cat("declare ", M.resultOf(Index), " @",
                  symbolName(P, Index, Which), "(i32)\n");
      continue;
    }
    Text += FunctionText(M, Index).write(bool(Defines));
    Defined.push_back(Index);
  }
  Text += llvm::join(M.Declarations, "");
  std::string Attributes;
  for (unsigned Index : Defined)
    Attributes += cat("attributes #", Index, " = {",
                      attributesOf(M, P.Functions[Index]), " }\n");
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

#include "cases/computation/TrainedProgram.h"
#include "support/Random.h"

namespace miscount {

ArrayRef<StringRef> trainingOptions() {
  // Models store indices into this table: only ever append to it.
  static constexpr StringRef Options[] = {
      "-function-sections",
      "-relocation-model=pic",
      "-frame-pointer=all",
      "-tail-dup-size=8",
      "-tail-merge-size=1",
      "-inline-threshold=0",
      "-enable-ext-tsp-block-placement",
      "-basic-block-sections=all",
      "-min-jump-table-entries=2",
      "-dwarf-version=4",
  };
  return Options;
}

/// A run that ends half-way would leave too little to count.
static void replaceAborts(std::vector<Statement> &Body) {
  for (Statement &Each : Body) {
    if (Each.What == Statement::Abort)
      Each.What = Statement::Return;
    replaceAborts(Each.Body);
    replaceAborts(Each.Else);
    for (Arm &Case : Each.Arms)
      replaceAborts(Case.Body);
  }
}

/// Draws the next random number from @seed into %next.
static constexpr StringRef Draw = R"(  %last = load i32, ptr @seed
  %product = mul i32 %last, 1664525
  %next = add i32 %product, 1013904223
  store i32 %next, ptr @seed
)";

static std::string mainOf(const TrainedProgram &Program) {
  static constexpr unsigned Shifts[] = {12, 14, 17, 27, 21, 22, 23};
  std::string Arguments;
  for (auto [Index, Shift] : llvm::enumerate(Shifts))
    Arguments +=
        Index < 4 ? cat("  %a", Index, " = lshr i32 %next, ", Shift, "\n")
                  : cat("  %s", Index, " = lshr i32 %next, ", Shift, "\n  %a",
                        Index, " = trunc i32 %s", Index, " to i1\n");
  return cat(
      "@seed = global i32 ", Program.Seed, "\n@rounds = global i32 ",
      Program.Rounds + 1, R"(
define i32 @main() {
entry:
  %rounds = load i32, ptr @rounds
  br label %loop
loop:
  %round = phi i32 [ 1, %entry ], [ %after, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %total, %loop ]
)",
      Draw, Arguments,
      R"(  %result = call i32 @f0(i32 %a0, i32 %a1, i32 %a2, i32 %a3, i1 %a4, i1 %a5, i1 %a6)
  %total = add i32 %sum, %result
  %after = add i32 %round, 1
  %more = icmp ult i32 %round, %rounds
  br i1 %more, label %loop, label %done
done:
  ret i32 %total
}
)");
}

/// Draws again a quarter of the time.
static constexpr StringRef DrawInLoop = R"(entry:
  br label %again
again:
  %last = load volatile i32, ptr @tossed
  %product = mul i32 %last, 22695477
  %next = add i32 %product, 1
  store volatile i32 %next, ptr @tossed
  %bits = and i32 %next, 3145728
  %void = icmp eq i32 %bits, 0
  br i1 %void, label %again, label %done
done:
)";

/// A function that nothing defines returns zero, which a coin must not always
/// do.
static std::string withDefinitions(StringRef Module, bool CoinsLoop) {
  std::string Text;
  for (StringRef Line : llvm::split(Module, '\n'))
    if (Line.starts_with("declare i1 @coin"))
      Text += cat("define internal i1 @", between(Line, "@", "("),
                  CoinsLoop ? "() noinline {\n" : "() {\n",
                  CoinsLoop ? DrawInLoop : Draw,
                  "  %heads = icmp slt i32 %next, 0\n  ret i1 %heads\n}\n");
    else
      Text += cat(Line, "\n");
  return cat(Text, CoinsLoop ? "@tossed = internal global i32 1\n" : "");
}

/// Gives each instruction a line and a column, much as clang would.
static std::string withLines(StringRef Module, const TrainedProgram &Program) {
  Random Rng(Program.Seed, "lines");
  std::string Text, Nodes;
  unsigned Line = 0, Column = 0, NextNode = 4, Scope = 0;
  for (StringRef Code : llvm::split(Module, '\n')) {
    if (Code.starts_with("define ")) {
      StringRef Name = between(Code, "@", "(");
      auto [Head, Personality] = Code.drop_back(2).split(" personality ");
      Line += 2;
      Nodes +=
          cat("!", Scope = NextNode++, " = distinct !DISubprogram(name: \"",
              Name, "\", file: !1, line: ", Line, ", scopeLine: ", Line,
              ", type: !3, spFlags: DISPFlagDefinition, unit: !0)\n");
      Text += cat(Head, Program.IsForSize ? " optsize" : "", " uwtable",
                  Personality.empty() ? "" : " personality ", Personality,
                  " !dbg !", Scope, " {\n");
      ++Line;
      continue;
    }
    if (!Code.starts_with("  ") || Code.contains(" = alloca ") ||
        Code.contains(" = phi ")) {
      Text += cat(Code, "\n");
      continue;
    }
    Nodes += cat("!", NextNode, " = !DILocation(line: ", Line,
                 ", column: ", ++Column, ", scope: !", Scope, ")\n");
    Text += cat(Code, ", !dbg !", NextNode++, "\n");
    // Only the last instruction of a statement has no result.
    if (!Code.contains(" = ") && !Rng.percent(Program.SharedLinePercent)) {
      ++Line;
      Column = 0;
    }
  }
  return cat(Text, R"(!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, emissionKind: FullDebug, debugInfoForProfiling: )",
             Program.HasProbes ? "false" : "true", R"()
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
)",
             Nodes);
}

Draft lowerTrainedProgram(const Node &Root, const Capabilities &Caps) {
  static constexpr StringRef Pipelines[] = {"",
                                            "default<O1>",
                                            "default<O2>",
                                            "default<O3>",
                                            "thinlto-pre-link<O2>,thinlto<O2>",
                                            "lto-pre-link<O2>,lto<O2>"};
  auto Program = Fields::read<TrainedProgram>(Root);
  for (Routine &F : Program.Source.Functions)
    replaceAborts(F.Body);
  Draft Own = lowerComputation(Fields::write(Program.Source), Caps);
  Draft Result;
  Case &C = Result.Partial;
  C.Modules = {
      withLines(withDefinitions(Own.Partial.Modules[0], Program.CoinsLoop) +
                    mainOf(Program),
                Program)};
  C.Passes =
      Program.HasProbes ? "pseudo-probe" : "function(add-discriminators)";
  if (Program.Pipeline != TrainedProgram::OwnPasses) {
    C.Passes += cat(",", Pipelines[Program.Pipeline]);
  } else {
    C.Passes += cat(",", Own.SetupPasses, Own.Partial.Passes.empty() ? "" : ",",
                    Own.Partial.Passes);
    C.Flags = Own.Partial.Flags;
    // The emulator lacks these instructions.
    C.Flags.remove("mattr");
  }
  if (Program.IsFlowSensitive)
    C.Flags.set("-enable-fs-discriminator");
  for (uint8_t Index : Program.Options)
    if (Index < trainingOptions().size())
      C.Flags.set(trainingOptions()[Index].str());
  return Result;
}

} // namespace miscount

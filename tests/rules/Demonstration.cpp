#include "tests/rules/Demonstration.h"
#include "cli/bugs/BugDescription.h"
#include "formats/profile/Profile.h"
#include "tests/Support.h"

namespace miscount::test {

/// Many times what the rarest demonstration needs. A search stops at its
/// first success, so only a failing test pays for all of them.
static constexpr unsigned SeedsToSearch = 1000;

CaseSource CaseSource::with(std::function<void(Case &)> Change) const {
  return {[Make = Make, Change](unsigned Number, Session &S) {
            Case C = Make(Number, S);
            Change(C);
            return C;
          },
          Count};
}

CaseSource CaseSource::withFlag(const std::string &Flag) const {
  return with([Flag](Case &C) { C.Flags.set(Flag); });
}

CaseSource generated(Target T) {
  return {[T](unsigned Seed, Session &S) { return generatedCase(T, Seed, S); },
          SeedsToSearch};
}

CaseSource knownBug(const std::string &Name) {
  return {[Name](unsigned, Session &) {
    return must(loadCase(must(findKnownBug(Name)).Folder));
  }};
}

CaseSource storedCase(const std::string &Name) {
  return {[Name](unsigned, Session &) {
    return must(loadCase(sourcePath("corpus/regressions/" + Name)));
  }};
}

CaseSource regression(Target T, const std::string &File) {
  return {[T, File](unsigned, Session &) {
    std::string Path = sourcePath("corpus/regressions/" + File);
    auto [Stem, Extension] = StringRef(Path).rsplit('.');
    Case C{T, {must(readFile(Path))}, Extension == "mir"};
    if (auto Counts = llvm::expectedToOptional(readFile(Stem + ".prof"))) {
      C.Profile = *Counts;
      C.Passes = "sample-profile";
    }
    return C;
  }};
}

CaseSource handWritten(Case C) {
  return {[C = std::move(C)](unsigned, Session &) { return C; }};
}

static constexpr StringRef AroundFunction = R"(declare void @sink()
attributes #0 = { "use-sample-profile" }
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 1, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, line: 1, unit: !0,
                            spFlags: DISPFlagDefinition)
)";

CaseSource sampledFunction(ArrayRef<SampledBlock> Blocks) {
  std::string IR = "define void @f(i1 %c) #0 !dbg !3 {\n";
  // LLVM's entry count is one more than the head samples.
  Samples Counts{"f", 0, Blocks[0].Count.value_or(1) - 1};
  for (auto [Index, Block] : llvm::enumerate(Blocks)) {
    IR += cat("b", Index,
              ":\n  call void @sink(), !dbg !DILocation(line: ", Index + 2,
              ", scope: !3)\n");
    ArrayRef<unsigned> To = Block.Successors;
    if (To.empty())
      IR += "  ret void\n";
    else if (To.size() == 1)
      IR += cat("  br label %b", To[0], "\n");
    else
      IR += cat("  br i1 %c, label %b", To[0], ", label %b", To[1], "\n");
    if (Block.Count)
      Counts.Body[{uint32_t(Index + 1)}].Count = *Block.Count;
  }
  Counts.sumTotals();
  Case C{Target::IRLoader, {cat(IR, "}\n", AroundFunction)}};
  C.Profile = Profile{{Counts}}.text();
  C.Passes = "sample-profile";
  return handWritten(C);
}

Fault actsAsIfGiven(Job::ToolKind Tool, const std::string &Flag) {
  return beforeEachRun([Tool, Flag](Job &J) {
    if (J.Tool == Tool)
      J.Flags.set(Flag);
  });
}

Fault ignoresOption(const std::string &Name) {
  return beforeEachRun([Name](Job &J) { J.Flags.remove(Name); });
}

} // namespace miscount::test

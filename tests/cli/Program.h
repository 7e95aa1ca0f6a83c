#pragma once

#include "tests/cli/Mishaps.h"

namespace miscount::test {

/// A user's module and profile in a folder, for a test to change and check. The
/// function f is entered 100 times, and branches 70 to 30.
class ProgramTest : public testing::Test {
protected:
  /// Writes both files, and checks them for ir-loader with \p More arguments.
  Answer check(std::vector<std::string> More = {}) const;
  /// The path of a new file in the folder.
  std::string file(StringRef Name, StringRef Contents) const;
  /// Runs \p Command in the folder, with the linked release's tools at hand.
  Answer shell(StringRef Command) const;

  /// Empty if there is none.
  static json::Object firstFinding(const Answer &Said);
  static void replace(std::string &Text, StringRef Old, StringRef New);

  ScratchFolder Folder;
  std::string Module = R"(
define void @f(i1 %c) "use-sample-profile" !dbg !4 {
  call void @g(), !dbg !5
  br i1 %c, label %often, label %seldom
often:
  call void @g(), !dbg !6
  ret void
seldom:
  call void @g(), !dbg !7
  ret void
}
declare void @g()
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: null)
!4 = distinct !DISubprogram(name: "f", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 2, scope: !4)
!6 = !DILocation(line: 3, scope: !4)
!7 = !DILocation(line: 4, scope: !4)
)";
  std::string Counts = "f:200:99\n 1: 100\n 2: 70\n 3: 30\n";
};

} // namespace miscount::test

; Discriminators that are added after probes do not replace them.

; REQUIRES: x86-registered-target
; RUN: opt -passes='pseudo-probe,function(add-discriminators)' %s | llc -O0 -mtriple=x86_64-linux | FileCheck %s
; RUN: opt -passes='pseudo-probe,function(add-discriminators)' -enable-fs-discriminator %s | llc -O0 -mtriple=x86_64-linux | FileCheck %s

; CHECK-LABEL: one_line:
; CHECK:      .pseudoprobe [[F:[0-9]+]] 2 2 0
; CHECK:      callq first
; CHECK:      .pseudoprobe [[F]] 3 2 0
; CHECK:      callq second
; CHECK:      .pseudoprobe [[F]] 5 2 0
; CHECK:      callq third
define void @one_line() !dbg !4 {
  call void @first(), !dbg !5
  call void @second(), !dbg !5
  br label %next, !dbg !5
next:
  call void @third(), !dbg !5
  ret void, !dbg !5
}

declare void @first()
declare void @second()
declare void @third()

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 1, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "one_line", linkageName: "one_line", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 2, scope: !4)

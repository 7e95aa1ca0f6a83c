; Discriminators that are added after probes neither replace nor imitate them.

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

; The last block is the 16th of its line, and 15 would be read as a probe.
; CHECK-LABEL: many_blocks:
; CHECK-NOT: discriminator 15
; CHECK:     callq fmod
define double @many_blocks(double %x, double %y) !dbg !6 {
b0:
  br label %b1, !dbg !7
b1:
  br label %b2, !dbg !7
b2:
  br label %b3, !dbg !7
b3:
  br label %b4, !dbg !7
b4:
  br label %b5, !dbg !7
b5:
  br label %b6, !dbg !7
b6:
  br label %b7, !dbg !7
b7:
  br label %b8, !dbg !7
b8:
  br label %b9, !dbg !7
b9:
  br label %b10, !dbg !7
b10:
  br label %b11, !dbg !7
b11:
  br label %b12, !dbg !7
b12:
  br label %b13, !dbg !7
b13:
  br label %b14, !dbg !7
b14:
  br label %b15, !dbg !7
b15:
  %r = frem double %x, %y, !dbg !7
  ret double %r, !dbg !7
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
!6 = distinct !DISubprogram(name: "many_blocks", linkageName: "many_blocks", file: !1, line: 10, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!7 = !DILocation(line: 11, scope: !6)

; Each call has its probe right before it, also a tail call, which is still a
; pseudo instruction when the probes are inserted.

; REQUIRES: aarch64-registered-target
; RUN: opt -passes=pseudo-probe %s | llc -mtriple=aarch64-linux -verify-machineinstrs | FileCheck %s

; CHECK-LABEL: f:
; CHECK:       .pseudoprobe [[F:[0-9]+]] 2 2 0 f
; CHECK-NOT:   {{^[[:blank:]]+[a-z]}}
; CHECK:       {{^[[:blank:]]+}}bl first
; CHECK:       ldr x30
; CHECK:       .pseudoprobe [[F]] 3 2 0 f
; CHECK-NOT:   {{^[[:blank:]]+[a-z]}}
; CHECK:       {{^[[:blank:]]+}}b last
; CHECK-LABEL: only_tail:
; CHECK:       .pseudoprobe [[TAIL:[0-9]+]] 1 0 0 only_tail
; CHECK:       .pseudoprobe [[TAIL]] 2 2 0 only_tail
; CHECK:       b last
define void @f() !dbg !4 {
  call void @first(), !dbg !5
  tail call void @last(), !dbg !6
  ret void
}

define void @only_tail() !dbg !7 {
  tail call void @last(), !dbg !8
  ret void
}

declare void @first()
declare void @last()

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "f", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 2, scope: !4)
!6 = !DILocation(line: 3, scope: !4)
!7 = distinct !DISubprogram(name: "only_tail", file: !1, line: 10, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!8 = !DILocation(line: 11, scope: !7)

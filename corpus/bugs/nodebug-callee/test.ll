; What a callee without debug info calls does not take the probe of the call to it.

; REQUIRES: x86-registered-target
; RUN: opt -passes=pseudo-probe,always-inline %s | llc -mtriple=x86_64-linux | FileCheck %s

; Probe 2 of @f went with the call to @nodebug. @early is inlined before that
; call and @late after it, both at no probe. Only the call to @last has one.
; CHECK-LABEL: f:
; CHECK:      .pseudoprobe [[F:[0-9]+]] 1 0 0 f
; CHECK-DAG:  .pseudoprobe 4855821253856476459 1 0 0 @ [[F]]:0 f
; CHECK-DAG:  .pseudoprobe 1295392766057236210 1 0 0 @ [[F]]:0 f
; CHECK-NOT:  .pseudoprobe [[F]]
; CHECK:      callq first
; CHECK:      .pseudoprobe [[F]] 3 2 0 f
; CHECK:      callq last
define void @f() !dbg !4 {
  call void @nodebug(), !dbg !5
  call void @last(), !dbg !6
  ret void
}

define internal void @early() alwaysinline !dbg !9 {
  ret void, !dbg !10
}

define internal void @nodebug() alwaysinline {
  call void @early()
  call void @late()
  call void @first()
  ret void
}

define internal void @late() alwaysinline !dbg !7 {
  ret void, !dbg !8
}

declare void @first()
declare void @last()

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 1, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "f", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 2, scope: !4)
!6 = !DILocation(line: 3, scope: !4)
!7 = distinct !DISubprogram(name: "late", file: !1, line: 10, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!8 = !DILocation(line: 11, scope: !7)
!9 = distinct !DISubprogram(name: "early", file: !1, line: 20, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!10 = !DILocation(line: 21, scope: !9)

; An inlined probe keeps its inline stack even if the line tables have none.

; RUN: opt -S -passes=pseudo-probe,always-inline %s | FileCheck %s

; CHECK-LABEL: define void @f(
; CHECK:      call void @llvm.pseudoprobe(
; CHECK-NEXT: call void @llvm.pseudoprobe({{.*}}), !dbg ![[LOC:[0-9]+]]
; CHECK:      ![[LOC]] = !DILocation(line: 11, {{.*}}inlinedAt:
define void @f() "no-inline-line-tables" !dbg !4 {
  call void @g(), !dbg !5
  ret void, !dbg !5
}

define internal void @g() alwaysinline !dbg !6 {
  ret void, !dbg !7
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 1, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "f", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 2, scope: !4)
!6 = distinct !DISubprogram(name: "g", file: !1, line: 10, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!7 = !DILocation(line: 11, scope: !6)

; Outlined calls and inline sites are emitted under the function that was probed.

; REQUIRES: x86-registered-target
; RUN: opt -passes=pseudo-probe,always-inline,hotcoldsplit -hotcoldsplit-threshold=-1 %s -o %t.bc
; RUN: llc -mtriple=x86_64-linux %t.bc -o - | FileCheck %s
; RUN: llc -mtriple=x86_64-linux %t.bc -filetype=obj -o %t.o

; CHECK-LABEL: f:
; CHECK:       .pseudoprobe [[F:[0-9]+]] 1 0 0 f
; CHECK-LABEL: f.cold.1:
; CHECK-DAG:   .pseudoprobe [[F]] 2 0 0 f.cold.1
; CHECK-DAG:   .pseudoprobe [[INLINED:[0-9]+]] 1 0 0 @ [[F]]:4 f.cold.1
; CHECK-DAG:   .pseudoprobe [[F]] 3 2 0 f.cold.1
; CHECK:       callq rare
; CHECK:       .pseudoprobe [[INLINED]] 2 2 0 @ [[F]]:4 f.cold.1
; CHECK:       callq leaf
define void @f(i1 %c) !dbg !4 {
  br i1 %c, label %cold, label %exit, !dbg !5
cold:
  call void @rare(), !dbg !6
  call void @inlined(), !dbg !6
  br label %exit, !dbg !6
exit:
  ret void, !dbg !5
}

define internal void @inlined() alwaysinline !dbg !7 {
  call void @leaf(), !dbg !8
  ret void, !dbg !8
}

declare void @rare() cold
declare void @leaf()

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 1, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "f", linkageName: "f", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 2, scope: !4)
!6 = !DILocation(line: 3, scope: !4)
!7 = distinct !DISubprogram(name: "inlined", linkageName: "inlined", file: !1, line: 10, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!8 = !DILocation(line: 11, scope: !7)

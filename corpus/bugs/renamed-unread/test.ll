; The call to the renamed function has moved, and is matched in either format.

; RUN: split-file %s %t
; RUN: llvm-profdata merge --sample --extbinary %t/input.prof -o %t/binary.prof
; DEFINE: %{load} = opt -S -passes=sample-profile -salvage-stale-profile -salvage-unused-profile \
; DEFINE:   -min-func-count-for-cg-matching=1 -min-call-count-for-cg-matching=1 %t/input.ll
; RUN: %{load} -sample-profile-file=%t/input.prof | FileCheck %t/input.ll
; RUN: %{load} -sample-profile-file=%t/binary.prof | FileCheck %t/input.ll

;--- input.prof
f:900:899
 1: 900 old:900
old:900:900
 1: 900 leaf:900

;--- input.ll
; CHECK: call void @new(){{.*}} !prof ![[COUNT:[0-9]+]]
; CHECK: ![[COUNT]] = !{!"branch_weights", i32 900}
define void @f() "use-sample-profile" !dbg !4 {
  call void @new(), !dbg !5
  ret void
}

define void @new() "use-sample-profile" !dbg !6 {
  call void @leaf(), !dbg !7
  ret void
}

declare void @leaf()

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "f", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 5, scope: !4)
!6 = distinct !DISubprogram(name: "new", file: !1, line: 10, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!7 = !DILocation(line: 11, scope: !6)

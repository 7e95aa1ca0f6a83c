; A loop that no flow enters keeps its count when islands are not joined.

; RUN: split-file %s %t
; RUN: opt -S -passes=pseudo-probe,sample-profile -sample-profile-join-islands=false -sample-profile-file=%t/input.prof %t/input.ll | FileCheck %t/input.ll

;--- input.prof
f:1100:100
 1: 100
 2: 0
 3: 900
 4: 100
 !CFGChecksum: 88460368957

;--- input.ll
; CHECK: br i1 %c, label %cold, label %exit{{.*}} !prof ![[ENTRY:[0-9]+]]
; CHECK: br i1 %c, label %loop, label %exit{{.*}} !prof ![[LOOP:[0-9]+]]
; CHECK: ![[ENTRY]] = !{!"branch_weights", i32 0, i32 100}
; CHECK: ![[LOOP]] = !{!"branch_weights", i32 900, i32 0}
define void @f(i1 %c) "use-sample-profile" !dbg !3 {
entry:
  br i1 %c, label %cold, label %exit

cold:
  br label %loop

loop:
  br i1 %c, label %loop, label %exit

exit:
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 1, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, line: 1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)

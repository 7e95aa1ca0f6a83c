; The stale profile of f exists only inside its caller, and is still matched once
; it has been merged out of there.

; RUN: split-file %s %t
; RUN: opt -S -passes=pseudo-probe,sample-profile -sample-profile-file=%t/input.prof %t/input.ll | FileCheck %t/input.ll

;--- input.prof
caller:4000:1000
 1: 1000
 2: f:3000
  1: 1000
  5: 1000 g:1000
  6: 900
  7: 100
  !CFGChecksum: 1
 !CFGChecksum: 281479271677951

;--- input.ll
; CHECK: br i1 %c, label %hot, label %cold{{.*}} !prof ![[WEIGHTS:[0-9]+]]
; CHECK: ![[WEIGHTS]] = !{!"branch_weights", i32 900, i32 100}
define void @caller(i1 %c) "use-sample-profile" !dbg !4 {
  call void @f(i1 %c), !dbg !5
  ret void
}

define void @f(i1 %c) noinline "use-sample-profile" !dbg !6 {
  call void @g(), !dbg !7
  br i1 %c, label %hot, label %cold
hot:
  ret void
cold:
  ret void
}

declare void @g()

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "caller", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 2, scope: !4)
!6 = distinct !DISubprogram(name: "f", file: !1, line: 10, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!7 = !DILocation(line: 11, scope: !6)

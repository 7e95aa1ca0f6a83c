; The loader goes on inlining below a callee whose only call is an invoke.

; RUN: split-file %s %t
; RUN: opt -S -passes=pseudo-probe,sample-profile -sample-profile-file=%t/input.prof %t/input.ll | FileCheck %t/input.ll

;--- input.prof
f:4000:1000
 1: 1000
 2: g:3000
  1: 1000
  2: h:2000
   1: 1000
   2: 1000
   !CFGChecksum: 281479271677951
  !CFGChecksum: 281479271677951
 !CFGChecksum: 281479271677951

;--- input.ll
; CHECK-LABEL: define void @f(
; CHECK:       call void @work(){{.*}} !prof ![[COUNT:[0-9]+]]
; CHECK-LABEL: define void @g(
; CHECK:       ![[COUNT]] = !{!"branch_weights", i32 1000}
define void @f() "use-sample-profile" !dbg !4 {
  call void @g(), !dbg !5
  ret void
}

define void @g() "use-sample-profile" personality ptr @personality !dbg !6 {
  invoke void @h() to label %done unwind label %cleanup, !dbg !7

cleanup:
  %e = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %e

done:
  ret void
}

define void @h() "use-sample-profile" !dbg !8 {
  call void @work() nounwind, !dbg !9
  ret void
}

declare void @work()
declare i32 @personality(...)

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
!8 = distinct !DISubprogram(name: "h", file: !1, line: 20, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!9 = !DILocation(line: 21, scope: !8)

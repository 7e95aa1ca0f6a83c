; A stale profile of f is still matched once it has been merged out of a caller.

; RUN: split-file %s %t

; It exists only inside the caller.
; RUN: opt -S -passes=pseudo-probe,sample-profile -sample-profile-file=%t/new.prof %t/new.ll | FileCheck %t/new.ll

; It joins f's own profile. The call to g has moved from probe 3 to 2, and the
; nested profile of g stays at 3.
; RUN: opt -S -passes=pseudo-probe,sample-profile -sample-profile-file=%t/own.prof %t/own.ll | FileCheck %t/own.ll

;--- new.prof
caller:4000:1000
 1: 1000
 2: f:3000
  1: 1000
  5: 1000 g:1000
  6: 900
  7: 100
  !CFGChecksum: 1
 !CFGChecksum: 281479271677951

;--- new.ll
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

;--- own.prof
caller:5000:1000
 1: 1000
 2: f:4000
  1: 1000
  3: g:2000
   1: 1000
   2: 900
   3: 100
   !CFGChecksum: 37753817093
  4: 1000
  !CFGChecksum: 1
 !CFGChecksum: 281479271677951
f:2:1
 1: 1
 4: 1
 !CFGChecksum: 1

;--- own.ll
; CHECK: br i1 %c, label %hot, label %cold{{.*}} !prof ![[WEIGHTS:[0-9]+]]
; CHECK: ![[WEIGHTS]] = !{!"branch_weights", i32 900, i32 100}
define void @caller(i1 %c) "use-sample-profile" !dbg !4 {
  call void @f(i1 %c), !dbg !5
  ret void
}

define void @f(i1 %c) noinline "use-sample-profile" !dbg !6 {
  call void @g(i1 %c), !dbg !7
  br label %exit
exit:
  ret void
}

define void @g(i1 %c) noinline "use-sample-profile" !dbg !8 {
  br i1 %c, label %hot, label %cold
hot:
  ret void
cold:
  ret void
}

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
!8 = distinct !DISubprogram(name: "g", file: !1, line: 20, type: !3, spFlags: DISPFlagDefinition, unit: !0)

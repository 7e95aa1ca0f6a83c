; @g was profiled as "old", and its code has moved up by ten lines since.

; RUN: split-file %s %t
; RUN: opt -S -passes=sample-profile -salvage-stale-profile -salvage-unused-profile \
; RUN:   -min-func-count-for-cg-matching=1 -sample-profile-file=%t/input.prof %t/input.ll \
; RUN:   | FileCheck %t/input.ll

;--- input.prof
f:2000:1000
 1: old:2000
  11: 1000 first:1000
  12: 900 hot:900
  13: 100 cold:100

;--- input.ll
; CHECK:     define void @f(
; CHECK-NOT: define
; CHECK:     br i1 %c, {{.*}} !prof ![[WEIGHTS:[0-9]+]]
; CHECK:     define void @g(
; CHECK:     ![[WEIGHTS]] = !{!"branch_weights", i32 901, i32 101}
define void @f(i1 %c) "use-sample-profile" !dbg !4 {
  call void @g(i1 %c), !dbg !5
  ret void
}

define void @g(i1 %c) "use-sample-profile" !dbg !6 {
  call void @first(), !dbg !7
  br i1 %c, label %a, label %b, !dbg !7
a:
  call void @hot(), !dbg !8
  ret void
b:
  call void @cold(), !dbg !9
  ret void
}

declare void @first()
declare void @hot()
declare void @cold()

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "f", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 2, scope: !4)
!6 = distinct !DISubprogram(name: "g", file: !1, line: 10, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!7 = !DILocation(line: 11, scope: !6)
!8 = !DILocation(line: 12, scope: !6)
!9 = !DILocation(line: 13, scope: !6)

; The two largest head counts give the largest entry count that is not -1, which
; stands for unknown.

; RUN: split-file %s %t
; RUN: opt -S -passes=sample-profile -sample-profile-file=%t/input.prof %t/input.ll | FileCheck %t/input.ll

;--- input.prof
f:100:18446744073709551615
 1: 100
g:100:18446744073709551614
 1: 100

;--- input.ll
; CHECK: define void @f(){{.*}} !prof ![[ENTRY:[0-9]+]]
define void @f() "use-sample-profile" !dbg !4 {
  ret void, !dbg !5
}

; CHECK: define void @g(){{.*}} !prof ![[ENTRY]]
define void @g() "use-sample-profile" !dbg !6 {
  ret void, !dbg !7
}

; CHECK: ![[ENTRY]] = !{!"function_entry_count", i64 -2}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 1, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "f", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 2, scope: !4)
!6 = distinct !DISubprogram(name: "g", file: !1, line: 11, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!7 = !DILocation(line: 12, scope: !6)

; The total of an indirect call saturates, and stays so when a target is promoted.

; RUN: split-file %s %t
; RUN: opt -S -passes=sample-profile -sample-profile-file=%t/input.prof %t/input.ll | FileCheck %t/input.ll

;--- input.prof
f:10000000000000000000:1000
 1: 1000 g:10000000000000000000 h:9000000000000000000
 1: g:1000
  1: 1000

;--- input.ll
; CHECK: icmp eq ptr %p, @g
; CHECK: call void %p(){{.*}} !prof ![[TARGETS:[0-9]+]]
; CHECK: ![[TARGETS]] = !{!"VP", i32 0, i64 -1, i64 -5300342847281564238, i64 -1, i64 8124147457056772133, i64 9000000000000000000}
define void @f(ptr %p) "use-sample-profile" !dbg !4 {
  call void %p(), !dbg !5
  ret void
}

define void @g() "use-sample-profile" !dbg !6 {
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
!6 = distinct !DISubprogram(name: "g", file: !1, line: 11, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!7 = !DILocation(line: 12, scope: !6)

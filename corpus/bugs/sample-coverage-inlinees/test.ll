; The samples of an inlined context count neither as available nor as used.

; RUN: split-file %s %t
; RUN: opt -disable-output -passes=sample-profile -sample-profile-file=%t/input.prof -sample-profile-check-sample-coverage=100 %t/input.ll 2>&1 | FileCheck %t/input.ll

;--- input.prof
[f]:1000:900
 1: 900
 9: 100
[f:2 @ g]:900:900
 1: 900

;--- input.ll
; CHECK: 900 of 1000 available profile samples (90%) were applied
define void @f(ptr %p) "use-sample-profile" !dbg !4 {
  store i32 0, ptr %p, !dbg !5
  call void @g(ptr %p), !dbg !6
  ret void
}

define void @g(ptr %p) "use-sample-profile" !dbg !7 {
  store i32 1, ptr %p, !dbg !8
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "f", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 2, scope: !4)
!6 = !DILocation(line: 3, scope: !4)
!7 = distinct !DISubprogram(name: "g", file: !1, line: 10, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!8 = !DILocation(line: 11, scope: !7)

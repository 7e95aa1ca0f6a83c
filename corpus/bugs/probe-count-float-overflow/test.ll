; A probe that was not duplicated gets its exact count, however large, and so do
; the promoted targets of an indirect call.

; RUN: split-file %s %t
; RUN: opt -S -passes=pseudo-probe,sample-profile -sample-profile-file=%t/input.prof %t/input.ll | FileCheck %t/input.ll
; RUN: opt -disable-output -passes=pseudo-probe,sample-profile -sample-profile-file=%t/largest.prof -pass-remarks-analysis=sample-profile-impl %t/input.ll 2>&1 | FileCheck %t/input.ll --check-prefix=REMARK

;--- largest.prof
largest:18446744073709551615:1
 1: 18446744073709551615
 !CFGChecksum: 4294967295

;--- input.prof
f:134217748:67108874
 1: 67108874
 2: g:33554439
  1: 33554439
  !CFGChecksum: 4294967295
 2: h:33554435
  1: 33554435
  !CFGChecksum: 4294967295
 !CFGChecksum: 281479271677951

;--- input.ll
; REMARK: Applied 18446744073709551615 samples from profile
define void @largest() "use-sample-profile" !dbg !4 {
  ret void, !dbg !5
}

; CHECK-DAG: !{!"branch_weights", i32 33554439, i32 33554435}
; CHECK-DAG: !{!"branch_weights", i32 33554435, i32 0}
define void @f(ptr %p) "use-sample-profile" !dbg !6 {
  call void %p(), !dbg !7
  ret void
}

define void @g() "use-sample-profile" !dbg !8 {
  ret void
}

define void @h() "use-sample-profile" !dbg !9 {
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 1, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "largest", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 2, scope: !4)
!6 = distinct !DISubprogram(name: "f", file: !1, line: 11, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!7 = !DILocation(line: 12, scope: !6)
!8 = distinct !DISubprogram(name: "g", file: !1, line: 21, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!9 = distinct !DISubprogram(name: "h", file: !1, line: 31, type: !3, spFlags: DISPFlagDefinition, unit: !0)

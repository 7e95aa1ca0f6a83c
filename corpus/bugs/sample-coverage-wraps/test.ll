; The sample coverage is exact for counts that fit neither 32 bits nor a float.

; RUN: split-file %s %t
; RUN: opt -disable-output -passes=pseudo-probe,sample-profile -sample-profile-file=%t/input.prof -sample-profile-check-sample-coverage=100 %t/input.ll 2>&1 | FileCheck %t/input.ll

;--- input.prof
f:10000000000:9000000001
 1: 9000000001
 9: 999999999
 !CFGChecksum: 4294967295

;--- input.ll
; CHECK: 9000000001 of 10000000000 available profile samples (90%) were applied
define void @f() "use-sample-profile" !dbg !4 {
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "f", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)

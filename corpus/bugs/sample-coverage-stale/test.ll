; Stale matching gives record 2 to both the added block and the call.
; It counts once.

; RUN: split-file %s %t
; RUN: opt -disable-output -passes=pseudo-probe,sample-profile -sample-profile-file=%t/input.prof \
; RUN:   -sample-profile-check-record-coverage=100 -sample-profile-check-sample-coverage=100 %t/input.ll 2>&1 | FileCheck %t/input.ll

;--- input.prof
f:1000:450
 1: 450
 2: 450 g:450
 9: 100
 !CFGChecksum: 1

;--- input.ll
; CHECK: 2 of 3 available profile records (66%) were applied
; CHECK: 900 of 1000 available profile samples (90%) were applied
define void @f() "use-sample-profile" !dbg !4 {
  br label %added
added:
  call void @g(), !dbg !5
  ret void
}

declare void @g()

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "f", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 2, scope: !4)

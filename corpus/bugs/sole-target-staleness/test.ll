; An indirect call with one sampled target is not stale. A direct call to
; another function is.

; RUN: split-file %s %t
; DEFINE: %{report} = opt -disable-output -passes=sample-profile -report-profile-staleness %t/input.ll
; RUN: %{report} -sample-profile-file=%t/exact.prof 2>&1 | FileCheck %s --check-prefix=EXACT
; RUN: %{report} -sample-profile-file=%t/stale.prof 2>&1 | FileCheck %s --check-prefix=STALE

; EXACT: (0/2) of callsites' profile are invalid and (0/200) of samples
; STALE: (1/2) of callsites' profile are invalid and (100/200) of samples

;--- exact.prof
f:200:100
 1: 100 target:100
 2: 100 direct:100

;--- stale.prof
f:200:100
 1: 100 target:100
 2: 100 other:100

;--- input.ll
define void @f(ptr %p) "use-sample-profile" !dbg !4 {
  call void %p(), !dbg !5
  call void @direct(), !dbg !6
  ret void
}

declare void @direct()

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "f", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 2, scope: !4)
!6 = !DILocation(line: 3, scope: !4)

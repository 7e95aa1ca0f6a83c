; Reading the profile of a renamed function leaves the loaded contexts alone.

; RUN: rm -rf %t && split-file %s %t && cd %t
; RUN: llvm-profdata merge --sample --extbinary input.prof -o input.afdo
; RUN: opt -S -passes=pseudo-probe,sample-profile -sample-profile-file=input.afdo input.ll | FileCheck %s

; CHECK: define void @leaf(){{.*}} !prof [[COUNT:![0-9]+]]
; CHECK: [[COUNT]] = !{!"function_entry_count", i64 50}

;--- input.prof
[f]:100:50
 1: 50
 2: 50 _Z4worki:50
 !CFGChecksum: 281479271677951
[_Z4worki]:100:50
 1: 50
 2: 50 leaf:50
 !CFGChecksum: 281479271677951
[_Z4worki:2 @ leaf]:50:50
 1: 50
 !CFGChecksum: 4294967295

;--- input.ll
define void @f() #0 !dbg !4 {
  call void @_Z4workl(), !dbg !5
  ret void
}

; This was work(int) when it was profiled.
define void @_Z4workl() {
  ret void
}

define void @leaf() #0 !dbg !6 {
  ret void, !dbg !7
}

attributes #0 = { "use-sample-profile" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: null)
!4 = distinct !DISubprogram(name: "f", scope: !1, file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 2, scope: !4)
!6 = distinct !DISubprogram(name: "leaf", scope: !1, file: !1, line: 11, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!7 = !DILocation(line: 12, scope: !6)

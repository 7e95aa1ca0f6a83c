; The search for the old name of @fresh does not add the samples of @f1 again.

; RUN: rm -rf %t && split-file %s %t && cd %t
; RUN: llvm-profdata merge --sample --extbinary plain.prof -o plain.afdo
; RUN: llvm-profdata merge --sample --extbinary context.prof -o context.afdo
; RUN: opt -S -passes=pseudo-probe,sample-profile -sample-profile-file=plain.afdo \
; RUN:   -sample-profile-remapping-file=input.map input.ll | FileCheck %s
; RUN: opt -S -passes=pseudo-probe,sample-profile -sample-profile-file=context.afdo \
; RUN:   -sample-profile-remapping-file=input.map input.ll | FileCheck %s

; CHECK: define void @f1(){{.*}} !prof [[COUNT:![0-9]+]]
; CHECK: [[COUNT]] = !{!"function_entry_count", i64 100}

;--- input.map
name 3old 3new

;--- plain.prof
f1:200:100
 1: 100
 2: 100 gone:100
 !CFGChecksum: 281479271677951

;--- context.prof
[f1]:200:100
 1: 100
 2: 100 gone:100
 !CFGChecksum: 281479271677951

;--- input.ll
define void @f1() #0 !dbg !3 {
  call void @fresh(), !dbg !5
  ret void
}

define void @fresh() {
  ret void
}

attributes #0 = { "use-sample-profile" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f1", scope: !1, file: !1, line: 1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: null)
!5 = !DILocation(line: 2, scope: !3)

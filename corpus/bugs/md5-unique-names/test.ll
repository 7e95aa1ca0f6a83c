; A function with a ".__uniq." suffix finds its samples in an MD5 profile.

; RUN: rm -rf %t && split-file %s %t && cd %t
; RUN: llvm-profdata merge --sample --extbinary --use-md5 unique.prof -o unique.md5
; RUN: opt -S -passes=sample-profile -sample-profile-file=unique.md5 input.ll | FileCheck %s

;; It still does after a merge with a profile that has no such name.
; RUN: llvm-profdata merge --sample --extbinary --use-md5 plain.prof -o plain.md5
; RUN: llvm-profdata merge --sample --extbinary --use-md5 unique.md5 plain.md5 -o both.md5
; RUN: opt -S -passes=sample-profile -sample-profile-file=both.md5 input.ll | FileCheck %s

; CHECK: !{!"function_entry_count", i64 901}

;; If no input has the suffix, it is stripped as before.
; RUN: llvm-profdata merge --sample --extbinary --use-md5 plain.prof plain.md5 -o twice.md5
; RUN: opt -S -passes=sample-profile -sample-profile-file=twice.md5 input.ll | FileCheck %s --check-prefix=PLAIN

; PLAIN: !{!"function_entry_count", i64 101}

;--- unique.prof
f.__uniq.123:900:900
 1: 900

;--- plain.prof
f:50:50
 1: 50

;--- input.ll
define void @f.__uniq.123() #0 !dbg !3 {
  ret void, !dbg !4
}

attributes #0 = { "use-sample-profile" "sample-profile-suffix-elision-policy"="selected" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 1, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", linkageName: "f.__uniq.123", file: !1, line: 1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocation(line: 2, scope: !3)

; Either inline size limit can be given without the other.

; RUN: split-file %s %t
; RUN: opt -S -passes=pseudo-probe,sample-profile -sample-profile-file=%t/input.prof -sample-profile-inline-limit-min=1 %t/input.ll | FileCheck %t/input.ll --check-prefix=MIN
; RUN: opt -S -passes=pseudo-probe,sample-profile -sample-profile-file=%t/input.prof -sample-profile-inline-limit-max=1 %t/input.ll | FileCheck %t/input.ll --check-prefix=MAX

;--- input.prof
f:2000:1000
 1: 1000
 2: g:1000
  1: 1000
  !CFGChecksum: 4294967295
 !CFGChecksum: 281479271677951

;--- input.ll
; MIN-LABEL: define i32 @f()
; MIN: ret i32 7
; MAX-LABEL: define i32 @f()
; MAX: %r = call i32 @g()
define i32 @f() "use-sample-profile" !dbg !4 {
  %r = call i32 @g(), !dbg !5
  ret i32 %r
}

; MIN-LABEL: define i32 @g()
define i32 @g() "use-sample-profile" !dbg !6 {
  ret i32 7, !dbg !7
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

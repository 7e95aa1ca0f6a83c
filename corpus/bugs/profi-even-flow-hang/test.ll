; The time that inference takes does not grow with the counts.

; RUN: split-file %s %t
; RUN: opt -S -passes=pseudo-probe,sample-profile -sample-profile-file=%t/input.prof %t/input.ll | FileCheck %t/input.ll

;--- input.prof
f:24883200001024:0
 1: 1
 2: 307200000000
 3: 2048000000000
 4: 2048000000000
 5: 1024000000000
 6: 1024000000000
 7: 819200000000
 8: 204800000000
 9: 1024000000000
 10: 204800000000
 11: 0
 12: 307200000000
 13: 1024000000000
 14: 512000000000
 15: 2048000000000
 16: 1024000000000
 17: 2048000000000
 18: 102400000000
 19: 2048000000000
 20: 512000000000
 21: 1024000000000
 22: 512000000000
 23: 0
 24: 0
 25: 1024000000000
 26: 2048000000000
 27: 409600000000
 28: 512000000000
 29: 1024000000000
 !CFGChecksum: 498767633326

;--- input.ll
; CHECK: !{!"function_entry_count", i64 2048000000000}
define void @f(i1 %c) "use-sample-profile" !dbg !3 {
b1: br label %b2
b2: br label %b3
b3: br label %b4
b4: br i1 %c, label %b5, label %b12
b5: br label %b6
b6: br label %b7
b7: br label %b8
b8: br i1 %c, label %b9, label %b10
b9: br label %b11
b10: br label %b11
b11: unreachable
b12: br label %b13
b13: br label %b14
b14: br i1 %c, label %b15, label %b26
b15: br label %b16
b16: br label %b17
b17: br label %b18
b18: br label %b19
b19: br label %b20
b20: br i1 %c, label %b21, label %b25
b21: br label %b22
b22: br label %b23
b23: br label %b24
b24: ret void
b25: ret void
b26: br label %b27
b27: br label %b28
b28: br label %b29
b29: ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 1, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, line: 1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)

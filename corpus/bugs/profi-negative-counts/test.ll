; A count of 2^63 is limited to 2^50, like any other large count.

; RUN: split-file %s %t
; RUN: opt -S -passes=pseudo-probe,sample-profile -sample-profile-file=%t/input.prof %t/input.ll | FileCheck %t/input.ll

;--- input.prof
f:9223372036854775808:0
 1: 9223372036854775808
 2: 9223372036854775808
 !CFGChecksum: 19137751144

;--- input.ll
; CHECK: !{!"function_entry_count", i64 1125899906842624}
define void @f() "use-sample-profile" !dbg !3 {
entry:
  br label %exit

exit:
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 1, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, line: 1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)

; With MD5 names, the report tells the call that stayed from the one that went.

; RUN: split-file %s %t
; RUN: llvm-profdata merge --sample --extbinary --use-md5 %t/input.prof -o %t/md5.prof
; RUN: opt -disable-output -passes=sample-profile -sample-profile-file=%t/md5.prof -report-profile-staleness %t/input.ll 2>&1 | FileCheck %t/input.ll

;--- input.prof
f:1000:900
 1: 900 g:900
 2: 100 removed:100

;--- input.ll
; CHECK: (1/2) of callsites' profile are invalid and (100/1000) of samples are discarded
define void @f() "use-sample-profile" !dbg !4 {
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

; The call to g has moved from probe 5 to 2, and is matched by its MD5 name too.

; RUN: split-file %s %t
; RUN: opt -S -passes=pseudo-probe,sample-profile -sample-profile-file=%t/input.prof %t/input.ll | FileCheck %t/input.ll
; RUN: llvm-profdata merge --sample --extbinary --use-md5 %t/input.prof -o %t/md5.prof
; RUN: opt -S -passes=pseudo-probe,sample-profile -sample-profile-file=%t/md5.prof %t/input.ll | FileCheck %t/input.ll
; RUN: opt -disable-output -passes=pseudo-probe,sample-profile -sample-profile-file=%t/md5.prof -report-profile-staleness %t/input.ll 2>&1 | FileCheck %s --check-prefix=REPORT

; REPORT: (1/1) of callsites and (1000/1000) of samples are recovered

;--- input.prof
f:3000:1000
 1: 1000
 5: 1000 g:1000
 6: 900
 7: 100
 !CFGChecksum: 1

;--- input.ll
; CHECK: br i1 %c, label %hot, label %cold{{.*}} !prof ![[WEIGHTS:[0-9]+]]
; CHECK: ![[WEIGHTS]] = !{!"branch_weights", i32 900, i32 100}
define void @f(i1 %c) "use-sample-profile" !dbg !4 {
  call void @g(), !dbg !5
  br i1 %c, label %hot, label %cold
hot:
  ret void
cold:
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

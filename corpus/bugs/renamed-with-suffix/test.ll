; A renamed function gets its old profile, although its symbol has a suffix.

; RUN: split-file %s %t
; RUN: opt -S -passes=pseudo-probe,sample-profile -sample-profile-file=%t/input.prof -salvage-unused-profile %t/input.ll | FileCheck %t/input.ll

;--- input.prof
caller:5000:1000
 1: 1000
 2: old:4000
  1: 1000
  2: 1000
  3: 900
  4: 100
  5: 1000
  !CFGChecksum: 87762952997
 !CFGChecksum: 281479271677951

;--- input.ll
; CHECK: br i1 %c, label %hot, label %cold{{.*}} !prof ![[WEIGHTS:[0-9]+]]
; CHECK: ![[WEIGHTS]] = !{!"branch_weights", i32 900, i32 100}
define void @caller(i1 %c) "use-sample-profile" !dbg !4 {
  call void @new.llvm.123(i1 %c), !dbg !5
  ret void
}

define void @new.llvm.123(i1 %c) noinline "use-sample-profile" !dbg !6 {
  br label %test
test:
  br i1 %c, label %hot, label %cold
hot:
  br label %exit
cold:
  br label %exit
exit:
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "caller", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 2, scope: !4)
!6 = distinct !DISubprogram(name: "new", file: !1, line: 10, type: !3, spFlags: DISPFlagDefinition, unit: !0)

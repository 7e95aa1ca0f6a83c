; The call to g has moved by 1 and that to h by 3. The two blocks before h move
; with h.

; RUN: split-file %s %t
; RUN: opt -S -passes=pseudo-probe,sample-profile -sample-profile-file=%t/input.prof %t/input.ll | FileCheck %t/input.ll

;--- input.prof
f:6000:1000
 1: 1000
 3: 1000 g:1000
 4: 1000
 5: 1000
 6: 500
 7: 500
 8: 900
 9: 100
 10: 100 h:100
 !CFGChecksum: 1

;--- input.ll
; CHECK: br i1 %c, label %hot, label %cold{{.*}} !prof ![[WEIGHTS:[0-9]+]]
; CHECK: ![[WEIGHTS]] = !{!"branch_weights", i32 900, i32 100}
define void @f(i1 %c) "use-sample-profile" !dbg !4 {
  call void @g(), !dbg !5
  br label %first
first:
  br label %second
second:
  br i1 %c, label %hot, label %cold
hot:
  ret void
cold:
  call void @h(), !dbg !6
  ret void
}

declare void @g()
declare void @h()

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "f", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 2, scope: !4)
!6 = !DILocation(line: 3, scope: !4)

; A tail call keeps its probe, and that of its block, at an address of its own.
; Without probes it is still folded into the branch.

; REQUIRES: x86-registered-target
; RUN: opt -passes=pseudo-probe %s | llc -mtriple=x86_64-linux | FileCheck %s
; RUN: llc -mtriple=x86_64-linux < %s | FileCheck %s --check-prefix=PLAIN

; CHECK: jne .LBB
; CHECK: .pseudoprobe [[F:[0-9]+]] 2 0 0 f
; CHECK: .pseudoprobe [[F]] 3 2 0 f
; CHECK: jmp left
; CHECK: .pseudoprobe [[F]] 4 0 0 f
; CHECK: .pseudoprobe [[F]] 5 2 0 f
; CHECK: jmp right
; PLAIN: jne right
define void @f(i32 %x) optsize !dbg !4 {
  %c = icmp eq i32 %x, 1, !dbg !5
  br i1 %c, label %a, label %b, !dbg !5
a:
  tail call void @left(), !dbg !6
  ret void
b:
  tail call void @right(), !dbg !7
  ret void
}

declare void @left()
declare void @right()

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "f", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 2, scope: !4)
!6 = !DILocation(line: 3, scope: !4)
!7 = !DILocation(line: 4, scope: !4)

; Each copy of @leaf keeps its call, with the probe at its own call site.

; REQUIRES: x86-registered-target
; RUN: opt -passes=pseudo-probe,always-inline %s | llc -mtriple=x86_64-linux | FileCheck %s

; CHECK: callq left
; CHECK: .pseudoprobe [[LEAF:[0-9]+]] 2 2 0 @ [[F:[0-9]+]]:4 f
; CHECK: callq work
; CHECK: callq right
; CHECK: .pseudoprobe [[LEAF]] 2 2 0 @ [[F]]:7 f
; CHECK: callq work
define void @f(i1 %c) !dbg !4 {
  br i1 %c, label %a, label %b, !dbg !5
a:
  call void @left(), !dbg !6
  call void @leaf(), !dbg !7
  br label %end
b:
  call void @right(), !dbg !8
  call void @leaf(), !dbg !9
  br label %end
end:
  call void @last(), !dbg !10
  ret void
}

; Two calls of one function keep a probe each.
; CHECK-LABEL: g:
; CHECK:       .pseudoprobe [[G:[0-9]+]] 4 2 0 g
; CHECK:       callq work
; CHECK:       .pseudoprobe [[G]] 7 2 0 g
; CHECK:       callq work
define void @g(i1 %c) !dbg !13 {
  br i1 %c, label %a, label %b, !dbg !14
a:
  call void @left(), !dbg !14
  call void @work(), !dbg !14
  br label %end
b:
  call void @right(), !dbg !14
  call void @work(), !dbg !14
  br label %end
end:
  call void @last(), !dbg !14
  ret void
}

define internal void @leaf() alwaysinline !dbg !11 {
  call void @work(), !dbg !12
  ret void
}

declare void @left()
declare void @right()
declare void @work()
declare void @last()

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
!8 = !DILocation(line: 5, scope: !4)
!9 = !DILocation(line: 6, scope: !4)
!10 = !DILocation(line: 7, scope: !4)
!11 = distinct !DISubprogram(name: "leaf", file: !1, line: 10, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!12 = !DILocation(line: 11, scope: !11)
!13 = distinct !DISubprogram(name: "g", file: !1, line: 20, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!14 = !DILocation(line: 21, scope: !13)

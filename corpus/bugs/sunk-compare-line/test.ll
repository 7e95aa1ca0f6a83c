; The copy in the loop must not count for the line before the loop.
; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' %s | FileCheck %s

; CHECK: icmp eq i32 %x, 0, !dbg [[LINE:![0-9]+]]
; CHECK: [[LINE]] = !DILocation(line: 4,

target triple = "x86_64-unknown-linux-gnu"

define void @f(i32 %x) !dbg !4 {
entry:
  %zero = icmp eq i32 %x, 0, !dbg !5
  br label %loop, !dbg !6
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  br i1 %zero, label %then, label %latch, !dbg !7
then:
  call void @a(), !dbg !8
  br label %latch, !dbg !8
latch:
  %next = add i32 %i, 1, !dbg !9
  %more = icmp ult i32 %next, 20, !dbg !9
  br i1 %more, label %loop, label %done, !dbg !9
done:
  ret void, !dbg !10
}

declare void @a()

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug, debugInfoForProfiling: true)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "f", file: !1, line: 1, scopeLine: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 2, scope: !4)
!6 = !DILocation(line: 3, scope: !4)
!7 = !DILocation(line: 4, scope: !4)
!8 = !DILocation(line: 5, scope: !4)
!9 = !DILocation(line: 6, scope: !4)
!10 = !DILocation(line: 7, scope: !4)

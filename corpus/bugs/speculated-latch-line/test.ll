; The increment now runs before the exit is taken.
; RUN: opt -S -passes='loop(loop-rotate)' %s | FileCheck %s

; CHECK: %next = add i32 %i, 1{{$}}

target triple = "x86_64-unknown-linux-gnu"

define void @f() !dbg !4 {
entry:
  br label %loop, !dbg !5
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  store volatile i32 %i, ptr @v, !dbg !6
  %last = icmp eq i32 %i, 1, !dbg !7
  br i1 %last, label %done, label %latch, !dbg !7
latch:
  %next = add i32 %i, 1, !dbg !8
  br label %loop, !dbg !8
done:
  ret void, !dbg !9
}

@v = global i32 0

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

; The outer increment now runs for each cell, so it loses its line.
; RUN: opt -S -passes='loop(loop-flatten)' %s | FileCheck %s

; CHECK: %i.next = add nuw nsw i32 %i, 1{{$}}

target triple = "x86_64-unknown-linux-gnu"

define void @f(i32 %n) !dbg !4 {
entry:
  br label %outer, !dbg !5
outer:
  %i = phi i32 [ 0, %entry ], [ %i.next, %latch ]
  %row = mul nuw nsw i32 %i, 8, !dbg !6
  br label %inner, !dbg !6
inner:
  %j = phi i32 [ 0, %outer ], [ %j.next, %inner ]
  %cell = add nuw nsw i32 %row, %j, !dbg !7
  %at = getelementptr inbounds i32, ptr @table, i32 %cell, !dbg !7
  store i32 1, ptr %at, !dbg !7
  %j.next = add nuw nsw i32 %j, 1, !dbg !8
  %more = icmp ult i32 %j.next, 8, !dbg !8
  br i1 %more, label %inner, label %latch, !dbg !8
latch:
  %i.next = add nuw nsw i32 %i, 1, !dbg !9
  %again = icmp ult i32 %i.next, 6, !dbg !9
  br i1 %again, label %outer, label %done, !dbg !9
done:
  ret void, !dbg !10
}

@table = global [64 x i32] zeroinitializer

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

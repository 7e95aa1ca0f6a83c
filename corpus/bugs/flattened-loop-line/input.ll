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

define i32 @main() !dbg !11 {
entry:
  br label %loop, !dbg !12
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @f(i32 %i), !dbg !13
  %next = add i32 %i, 1, !dbg !14
  %more = icmp ult i32 %next, 10, !dbg !14
  br i1 %more, label %loop, label %done, !dbg !14
done:
  ret i32 0, !dbg !15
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
!11 = distinct !DISubprogram(name: "main", file: !1, line: 50, scopeLine: 50, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!12 = !DILocation(line: 51, scope: !11)
!13 = !DILocation(line: 52, scope: !11)
!14 = !DILocation(line: 53, scope: !11)
!15 = !DILocation(line: 54, scope: !11)

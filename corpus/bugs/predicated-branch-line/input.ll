target triple = "x86_64-unknown-linux-gnu"

define void @f(i32 %n) !dbg !4 {
entry:
  br label %loop, !dbg !5
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr [64 x i32], ptr @table, i32 0, i32 %i, !dbg !6
  store i32 %i, ptr %at, !dbg !6
  %next = add nuw nsw i32 %i, 1, !dbg !7
  %more = icmp ult i32 %next, %n, !dbg !7
  br i1 %more, label %loop, label %done, !dbg !7
done:
  ret void, !dbg !8
}

define i32 @main() !dbg !9 {
entry:
  br label %loop, !dbg !10
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @f(i32 61), !dbg !11
  %next = add i32 %i, 1, !dbg !12
  %more = icmp ult i32 %next, 10, !dbg !12
  br i1 %more, label %loop, label %done, !dbg !12
done:
  ret i32 0, !dbg !13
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
!9 = distinct !DISubprogram(name: "main", file: !1, line: 50, scopeLine: 50, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!10 = !DILocation(line: 51, scope: !9)
!11 = !DILocation(line: 52, scope: !9)
!12 = !DILocation(line: 53, scope: !9)
!13 = !DILocation(line: 54, scope: !9)

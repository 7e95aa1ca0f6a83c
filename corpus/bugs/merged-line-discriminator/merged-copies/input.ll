target triple = "x86_64-unknown-linux-gnu"

define void @f(i32 %n) !dbg !4 {
entry:
  %slot = alloca i32
  %low = and i32 %n, 15, !dbg !5
  store i32 %low, ptr %slot, !dbg !5
  br label %loop, !dbg !5
loop:
  %old = load i32, ptr %slot, !dbg !6
  %half = lshr i32 %old, 1, !dbg !6
  store i32 %half, ptr %slot, !dbg !6
  %again = load i32, ptr %slot, !dbg !6
  %more = icmp ne i32 %again, 0, !dbg !6
  br i1 %more, label %loop, label %done, !dbg !6
done:
  ret void, !dbg !7
}

define i32 @main() !dbg !8 {
entry:
  br label %loop, !dbg !9
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @f(i32 %i), !dbg !10
  %next = add i32 %i, 1, !dbg !11
  %more = icmp ult i32 %next, 100, !dbg !11
  br i1 %more, label %loop, label %done, !dbg !11
done:
  ret i32 0, !dbg !12
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug, debugInfoForProfiling: true)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "f", file: !1, line: 1, scopeLine: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 2, column: 1, scope: !4)
!6 = !DILocation(line: 2, column: 2, scope: !4)
!7 = !DILocation(line: 3, scope: !4)
!8 = distinct !DISubprogram(name: "main", file: !1, line: 50, scopeLine: 50, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!9 = !DILocation(line: 51, scope: !8)
!10 = !DILocation(line: 52, scope: !8)
!11 = !DILocation(line: 53, scope: !8)
!12 = !DILocation(line: 54, scope: !8)

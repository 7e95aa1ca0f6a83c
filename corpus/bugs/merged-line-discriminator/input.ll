target triple = "x86_64-unknown-linux-gnu"

define void @f(i1 %c, i32 %x) !dbg !4 {
entry:
  br i1 %c, label %first, label %test, !dbg !5
first:
  call void @a(), !dbg !6
  ret void, !dbg !7
test:
  %odd = trunc i32 %x to i1, !dbg !8
  br i1 %odd, label %left, label %right, !dbg !8
left:
  call void @b(), !dbg !9
  call void @a(), !dbg !10
  ret void, !dbg !10
right:
  call void @b(), !dbg !11
  call void @c(), !dbg !12
  ret void, !dbg !12
}

define i32 @main() !dbg !13 {
entry:
  br label %loop, !dbg !14
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @f(i1 false, i32 %i), !dbg !15
  %next = add i32 %i, 1, !dbg !16
  %more = icmp ult i32 %next, 100, !dbg !16
  br i1 %more, label %loop, label %done, !dbg !16
done:
  ret i32 0, !dbg !17
}

declare void @a()
declare void @b()
declare void @c()

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug, debugInfoForProfiling: true)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "f", file: !1, line: 1, scopeLine: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 2, scope: !4)
!6 = !DILocation(line: 3, column: 1, scope: !4)
!7 = !DILocation(line: 4, scope: !4)
!8 = !DILocation(line: 5, scope: !4)
!9 = !DILocation(line: 3, column: 2, scope: !4)
!10 = !DILocation(line: 6, scope: !4)
!11 = !DILocation(line: 3, column: 3, scope: !4)
!12 = !DILocation(line: 7, scope: !4)
!13 = distinct !DISubprogram(name: "main", file: !1, line: 50, scopeLine: 50, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!14 = !DILocation(line: 51, scope: !13)
!15 = !DILocation(line: 52, scope: !13)
!16 = !DILocation(line: 53, scope: !13)
!17 = !DILocation(line: 54, scope: !13)

target triple = "x86_64-unknown-linux-gnu"

define void @f(i1 %first, i1 %second) !dbg !4 {
entry:
  br i1 %first, label %then, label %test, !dbg !5
test:
  br i1 %second, label %then, label %done, !dbg !6
then:
  call void @a(), !dbg !7
  br label %done, !dbg !7
done:
  ret void, !dbg !8
}

define i32 @main() !dbg !9 {
entry:
  br label %loop, !dbg !10
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @f(i1 true, i1 false), !dbg !11
  %next = add i32 %i, 1, !dbg !12
  %more = icmp ult i32 %next, 100, !dbg !12
  br i1 %more, label %loop, label %done, !dbg !12
done:
  ret i32 0, !dbg !13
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
!9 = distinct !DISubprogram(name: "main", file: !1, line: 50, scopeLine: 50, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!10 = !DILocation(line: 51, scope: !9)
!11 = !DILocation(line: 52, scope: !9)
!12 = !DILocation(line: 53, scope: !9)
!13 = !DILocation(line: 54, scope: !9)

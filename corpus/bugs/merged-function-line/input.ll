target triple = "x86_64-unknown-linux-gnu"

define internal void @f() noinline !dbg !4 {
  store volatile i32 1, ptr @v, !dbg !5
  ret void, !dbg !6
}

define internal void @g() noinline !dbg !7 {
  store volatile i32 1, ptr @v, !dbg !8
  ret void, !dbg !9
}

define i32 @main() !dbg !10 {
entry:
  br label %loop, !dbg !11
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @f(), !dbg !12
  call void @g(), !dbg !12
  %next = add i32 %i, 1, !dbg !13
  %more = icmp ult i32 %next, 100, !dbg !13
  br i1 %more, label %loop, label %done, !dbg !13
done:
  ret i32 0, !dbg !14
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
!7 = distinct !DISubprogram(name: "g", file: !1, line: 10, scopeLine: 10, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!8 = !DILocation(line: 11, scope: !7)
!9 = !DILocation(line: 12, scope: !7)
!10 = distinct !DISubprogram(name: "main", file: !1, line: 50, scopeLine: 50, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!11 = !DILocation(line: 51, scope: !10)
!12 = !DILocation(line: 52, scope: !10)
!13 = !DILocation(line: 53, scope: !10)
!14 = !DILocation(line: 54, scope: !10)

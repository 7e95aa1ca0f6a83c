target triple = "x86_64-unknown-linux-gnu"

define i32 @main() !dbg !4 {
entry:
  br label %loop, !dbg !5
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store volatile i32 %i, ptr @v, !dbg !6
  %next = add i32 %i, 1, !dbg !7
  %more = icmp ult i32 %next, 100, !dbg !7
  br i1 %more, label %loop, label %done, !dbg !7
done:
  ret i32 0, !dbg !8
}

@v = global i32 0

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug, debugInfoForProfiling: true)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "main", file: !1, line: 50, scopeLine: 50, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 51, scope: !4)
!6 = !DILocation(line: 52, scope: !4)
!7 = !DILocation(line: 53, scope: !4)
!8 = !DILocation(line: 54, scope: !4)

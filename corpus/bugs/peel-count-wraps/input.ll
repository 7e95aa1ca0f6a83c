target triple = "x86_64-unknown-linux-gnu"

define void @f(i1 %skip) "use-sample-profile" !dbg !3 {
entry:
  br i1 %skip, label %other, label %loop, !dbg !4

other:
  store volatile i1 true, ptr @io, !dbg !5
  ret void

loop:
  %more = load volatile i1, ptr @io, !dbg !6
  br i1 %more, label %loop, label %exit, !llvm.loop !8

exit:
  ret void, !dbg !7
}

@io = external global i1

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 1, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, line: 1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocation(line: 2, scope: !3)
!5 = !DILocation(line: 3, scope: !3)
!6 = !DILocation(line: 4, scope: !3)
!7 = !DILocation(line: 5, scope: !3)
!8 = distinct !{!8, !9}
!9 = !{!"llvm.loop.peeled.count", i32 1}

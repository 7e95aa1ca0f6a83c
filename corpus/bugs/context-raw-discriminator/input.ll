target triple = "x86_64-unknown-linux-gnu"

define void @f() !dbg !4 {
  store volatile i32 1, ptr @v, !dbg !5
  ret void, !dbg !6
}

define i32 @main() !dbg !7 {
  call void @f(), !dbg !8
  call void @f(), !dbg !9
  ret i32 0, !dbg !10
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
!7 = distinct !DISubprogram(name: "main", file: !1, line: 10, scopeLine: 10, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!8 = !DILocation(line: 11, column: 1, scope: !7)
!9 = !DILocation(line: 11, column: 2, scope: !7)
!10 = !DILocation(line: 12, scope: !7)

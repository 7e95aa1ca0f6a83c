target triple = "x86_64-unknown-linux-gnu"

define void @f(i1 %c) !dbg !4 {
entry:
  br i1 %c, label %then, label %end, !dbg !5
then:
  call void @a(), !dbg !6
  br label %end, !dbg !6
end:
  store volatile i32 1, ptr @v, !dbg !7
  ret void, !dbg !8
}

declare void @a()
@v = global i32 0

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "f", file: !1, line: 1, scopeLine: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 2, scope: !4)
!6 = !DILocation(line: 3, scope: !4)
!7 = !DILocation(line: 4, scope: !4)
!8 = !DILocation(line: 5, scope: !4)

target triple = "x86_64-unknown-linux-gnu"

define void @f(i1 %c) !dbg !4 {
  br i1 %c, label %a, label %b, !dbg !5
a:
  call void @left(), !dbg !6
  call void @leaf(), !dbg !7
  br label %end
b:
  call void @right(), !dbg !8
  call void @leaf(), !dbg !9
  br label %end
end:
  call void @last(), !dbg !10
  ret void
}

define internal void @leaf() alwaysinline !dbg !11 {
  call void @work(), !dbg !12
  ret void
}

declare void @left()
declare void @right()
declare void @work()
declare void @last()

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "f", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 2, scope: !4)
!6 = !DILocation(line: 3, scope: !4)
!7 = !DILocation(line: 4, scope: !4)
!8 = !DILocation(line: 5, scope: !4)
!9 = !DILocation(line: 6, scope: !4)
!10 = !DILocation(line: 7, scope: !4)
!11 = distinct !DISubprogram(name: "leaf", file: !1, line: 10, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!12 = !DILocation(line: 11, scope: !11)

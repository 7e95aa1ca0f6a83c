target triple = "x86_64-unknown-linux-gnu"

define void @f(i32 %x) optsize !dbg !4 {
  %c = icmp eq i32 %x, 1, !dbg !5
  br i1 %c, label %a, label %b, !dbg !5
a:
  tail call void @left(), !dbg !6
  ret void
b:
  tail call void @right(), !dbg !7
  ret void
}

declare void @left()
declare void @right()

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

; The known bug needs a musttail call without a location, as in @bare.
define void @bare() {
  musttail call void @work()
  ret void
}

define void @placed() !dbg !3 {
  musttail call void @work(), !dbg !4
  ret void, !dbg !4
}

declare void @work()

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "placed", file: !1, line: 1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocation(line: 2, scope: !3)

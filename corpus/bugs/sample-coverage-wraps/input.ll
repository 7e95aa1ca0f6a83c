@io = external global i32
define void @f0() #0 !dbg !4 {
  store volatile i32 0, ptr @io, !dbg !5
  ret void
}
attributes #0 = { "use-sample-profile" }
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "f0", scope: !1, file: !1, line: 10, type: !DISubroutineType(types: null), spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 11, scope: !4)

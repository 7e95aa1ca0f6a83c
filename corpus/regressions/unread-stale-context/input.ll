define void @f2() #0 !dbg !3 {
  call void @external1()
  call void @external0()
  ret void
}

declare void @external0()
declare void @external1()
attributes #0 = { "use-sample-profile" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f2", scope: !1, file: !1, line: 2010, spFlags: DISPFlagDefinition, unit: !0)

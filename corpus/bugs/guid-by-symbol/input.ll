target triple = "x86_64-unknown-linux-gnu"

define void @f0.llvm.92653() !dbg !3 {
  call void @external0()
  ret void
}

declare void @external0()

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f0", scope: !1, file: !1, line: 10, type: !DISubroutineType(types: null), spFlags: DISPFlagDefinition, unit: !0)

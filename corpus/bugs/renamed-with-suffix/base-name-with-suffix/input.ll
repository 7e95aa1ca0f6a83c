define void @caller() #0 !dbg !4 {
  call void @_Z1fc(), !dbg !5
  ret void
}

define void @_Z1fc() #0 !dbg !6 {
  ret void
}

attributes #0 = { noinline "use-sample-profile" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "caller", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 2, scope: !4)
!6 = distinct !DISubprogram(name: "_Z1fc", file: !1, line: 20, type: !3, spFlags: DISPFlagDefinition, unit: !0)

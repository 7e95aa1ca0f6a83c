define void @f0() #0 !dbg !3 {
  call void @f1(), !dbg !4
  ret void
}

define void @f1() #0 !dbg !5 {
  store i32 1012, ptr null, align 4, !dbg !6
  ret void
}

attributes #0 = { "use-sample-profile" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f0", scope: !1, file: !1, line: 10, type: !7, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocation(line: 12, scope: !3)
!5 = distinct !DISubprogram(name: "f1", scope: !1, file: !1, line: 1010, type: !7, spFlags: DISPFlagDefinition, unit: !0)
!6 = !DILocation(line: 1012, scope: !5)
!7 = !DISubroutineType(types: null)

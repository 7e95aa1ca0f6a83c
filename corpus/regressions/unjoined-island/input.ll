define void @f1() #0 personality ptr null !dbg !4 {
  br label %bb0

bb0:
  switch i32 0, label %bb1 [
    i32 1, label %bb0
  ], !dbg !5

bb1:
  ret void, !dbg !6
}

attributes #0 = { "use-sample-profile" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: null)
!4 = distinct !DISubprogram(name: "f1", scope: !1, file: !1, line: 1010, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 1024, scope: !4)
!6 = !DILocation(line: 1025, scope: !4)

define void @_ZL2f0i.__uniq.2718281828() #0 !dbg !3 {
  call void @_ZN3new2f3Ei(), !dbg !5
  ret void
}

define void @_ZN3new2f3Ei() #1 !dbg !6 {
  switch i32 0, label %bb0 [
    i32 1, label %bb0
  ], !dbg !7

bb0:
  ret void
}

attributes #0 = { "sample-profile-suffix-elision-policy"="selected" "use-sample-profile" }
attributes #1 = { "use-sample-profile" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f0", scope: !1, file: !1, line: 10, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: null)
!5 = !DILocation(line: 12, scope: !3)
!6 = distinct !DISubprogram(name: "f3", scope: !1, file: !1, line: 3010, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!7 = !DILocation(line: 3012, scope: !6)

define void @f2.__uniq.2718281828() #0 !dbg !3 {
  store i32 1, ptr null, align 4, !dbg !5
  ret void
}

define void @f1() #1 !dbg !6 {
  ret void, !dbg !8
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
!5 = !DILocation(line: 1011, scope: !6, inlinedAt: !7)
!6 = distinct !DISubprogram(name: "f1", scope: !1, file: !1, line: 1010, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!7 = distinct !DILocation(line: 12, scope: !3)
!8 = !DILocation(line: 1012, scope: !6)

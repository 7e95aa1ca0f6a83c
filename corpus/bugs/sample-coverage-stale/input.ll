define void @f0() #0 {
  call void @llvm.pseudoprobe(i64 2413157320367728842, i64 1, i32 0, i64 -1), !dbg !5
  call void @llvm.pseudoprobe(i64 2413157320367728842, i64 4, i32 0, i64 -1), !dbg !5
  call void @external0(), !dbg !6
  ret void
}

declare void @external0()
declare void @llvm.pseudoprobe(i64, i64, i32, i64)
attributes #0 = { "use-sample-profile" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!llvm.pseudo_probe_desc = !{!3}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{i64 2413157320367728842, i64 281563846397013, !"f0"}
!4 = distinct !DISubprogram(name: "f0", scope: !1, file: !1, line: 10, type: !DISubroutineType(types: null), spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 11, scope: !4)
!6 = !DILocation(line: 16, scope: !7)
!7 = !DILexicalBlockFile(scope: !4, file: !1, discriminator: 455082031)

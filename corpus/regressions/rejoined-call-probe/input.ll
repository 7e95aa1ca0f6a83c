define void @f0(i1 %v2) {
entry:
  br i1 %v2, label %bb3, label %bb4

bb3:
  call void @external0(), !dbg !5
  ret void

bb4:
  call void @external0(), !dbg !7
  ret void
}

declare void @external0()

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!llvm.pseudo_probe_desc = !{!3}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{i64 2413157320367728842, i64 281564955986728, !"f0"}
!4 = distinct !DISubprogram(name: "f0", scope: !1, file: !1, line: 10, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 15, scope: !6)
!6 = !DILexicalBlockFile(scope: !4, file: !1, discriminator: 444596271)
!7 = !DILocation(line: 15, scope: !8)
!8 = !DILexicalBlockFile(scope: !4, file: !1, discriminator: 413138991)

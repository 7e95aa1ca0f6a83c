define void @f0() #0 !dbg !5 {
  call void @llvm.pseudoprobe(i64 2413157320367728842, i64 1, i32 0, i64 -1), !dbg !6
  br i1 false, label %bb0, label %bb1

bb0:
  call void @llvm.pseudoprobe(i64 -1861298816086383803, i64 5, i32 0, i64 -1), !dbg !10
  ret void

bb1:
  ret void
}

declare void @llvm.pseudoprobe(i64, i64, i32, i64)
attributes #0 = { "use-sample-profile" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!llvm.pseudo_probe_desc = !{!3, !4}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{i64 2413157320367728842, i64 562968506513332, !"f0"}
!4 = !{i64 -1861298816086383803, i64 138342407342, !"_ZL2f1i.__uniq.2718281828"}
!5 = distinct !DISubprogram(name: "f0", scope: !1, file: !1, line: 10, spFlags: DISPFlagDefinition, unit: !0)
!6 = !DILocation(line: 11, scope: !5)
!7 = distinct !DISubprogram(name: "f1", linkageName: "_ZL2f1i.__uniq.2718281828", scope: !1, file: !1, line: 1010, spFlags: DISPFlagDefinition, unit: !0)
!8 = distinct !DILocation(line: 12, scope: !9)
!9 = !DILexicalBlockFile(scope: !5, file: !1, discriminator: 455082007)
!10 = !DILocation(line: 1017, scope: !7, inlinedAt: !8)

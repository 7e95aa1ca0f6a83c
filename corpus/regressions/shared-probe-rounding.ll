define void @f3() #0 !dbg !5 {
  br label %bb0

bb0:
  call void @external0(), !dbg !6
  br i1 false, label %bb1, label %bb2

bb1:
  call void @f4(), !dbg !8
  ret void

bb2:
  call void @f4(), !dbg !10
  ret void
}

declare void @f4()
declare void @external0()
attributes #0 = { "use-sample-profile" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!llvm.pseudo_probe_desc = !{!3, !4}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{i64 4197650231481825559, i64 1126194570003947, !"f3"}
!4 = !{i64 -8381999052756279442, i64 563002377567271, !"f4"}
!5 = distinct !DISubprogram(name: "f3", scope: !1, file: !1, line: 3010, spFlags: DISPFlagDefinition, unit: !0)
!6 = !DILocation(line: 3019, scope: !7)
!7 = !DILexicalBlockFile(scope: !5, file: !1, discriminator: 455082063)
!8 = !DILocation(line: 3020, scope: !9)
!9 = !DILexicalBlockFile(scope: !5, file: !1, discriminator: 415760471)
!10 = !DILocation(line: 3020, scope: !11)
!11 = !DILexicalBlockFile(scope: !5, file: !1, discriminator: 441974871)

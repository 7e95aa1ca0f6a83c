define void @f0() #0 {
  call void @f1.specialized.1(), !dbg !6
  ret void
}

define void @f1.specialized.1() #1 {
  br label %bb0

bb0:
  br label %bb1

bb1:
  br label %bb2

bb2:
  br label %bb3

bb3:
  ret void
}

attributes #0 = { "use-sample-profile" }
attributes #1 = { "sample-profile-suffix-elision-policy"="selected" "use-sample-profile" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!llvm.pseudo_probe_desc = !{!3}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{i64 2413157320367728842, i64 281495580086029, !"f0"}
!4 = distinct !DISubprogram(name: "f0", scope: !1, file: !1, line: 10, type: !5, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DISubroutineType(types: null)
!6 = !DILocation(line: 12, scope: !7)
!7 = !DILexicalBlockFile(scope: !4, file: !1, discriminator: 455082007)

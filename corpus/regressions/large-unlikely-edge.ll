define void @f2() #0 !dbg !4 {
  call void @llvm.pseudoprobe(i64 8471399308421654326, i64 2, i32 0, i64 -1), !dbg !5
  br i1 false, label %bb1, label %bb0

bb0:
  call void @llvm.pseudoprobe(i64 8471399308421654326, i64 3, i32 0, i64 -1), !dbg !5
  unreachable

bb1:
  ret void
}

declare void @llvm.pseudoprobe(i64, i64, i32, i64)
attributes #0 = { "use-sample-profile" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!llvm.pseudo_probe_desc = !{!3}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{i64 8471399308421654326, i64 281527359637125, !"f2"}
!4 = distinct !DISubprogram(name: "f2", scope: !1, file: !1, line: 2010, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 2013, scope: !4)

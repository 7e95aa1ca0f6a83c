define void @g1() {
  br i1 false, label %bb0, label %bb1

bb0:
  br label %bb2

bb1:
  ret void

bb2:
  br label %bb3

bb3:
  ret void
}

define void @f2() #0 {
  call void @llvm.pseudoprobe(i64 8471399308421654326, i64 1, i32 0, i64 -1), !dbg !5
  br i1 false, label %bb0, label %bb1

bb0:
  call void @llvm.pseudoprobe(i64 8471399308421654326, i64 2, i32 0, i64 -1), !dbg !5
  call void @llvm.pseudoprobe(i64 8471399308421654326, i64 17, i32 0, i64 -1), !dbg !5
  call void @g1(), !dbg !8
  call void @external1(), !dbg !10
  ret void

bb1:
  call void @llvm.pseudoprobe(i64 8471399308421654326, i64 3, i32 0, i64 -1), !dbg !5
  ret void
}

declare void @external1()
declare void @llvm.pseudoprobe(i64, i64, i32, i64)
attributes #0 = { "use-sample-profile" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!llvm.pseudo_probe_desc = !{!3, !4}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{i64 -7034787433134415871, i64 563124942493243, !"g1"}
!4 = !{i64 8471399308421654326, i64 1126367548350134, !"f2"}
!5 = !DILocation(line: 2011, scope: !6)
!6 = distinct !DISubprogram(name: "f2", scope: !1, file: !1, line: 2010, type: !7, spFlags: DISPFlagDefinition, unit: !0)
!7 = !DISubroutineType(types: null)
!8 = !DILocation(line: 2030, scope: !9)
!9 = !DILexicalBlockFile(scope: !6, file: !1, discriminator: 407896215)
!10 = !DILocation(line: 2034, scope: !11)
!11 = !DILexicalBlockFile(scope: !6, file: !1, discriminator: 455082167)

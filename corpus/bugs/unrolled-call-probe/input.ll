define void @f0() !dbg !4 {
entry:
  br label %bb0

bb0:
  %v0 = phi i32 [ 0, %entry ], [ %v1, %bb0 ]
  call void @external0(), !dbg !5
  %v1 = add i32 %v0, 1
  %v2 = icmp ult i32 %v1, 3
  br i1 %v2, label %bb0, label %bb1

bb1:
  ret void
}

declare void @external0()

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!llvm.pseudo_probe_desc = !{!3}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly, debugInfoForProfiling: true)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{i64 2413157320367728842, i64 281562584279612, !"f0"}
!4 = distinct !DISubprogram(name: "f0", scope: !1, file: !1, line: 10, type: !DISubroutineType(types: null), spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 13, scope: !6)
!6 = !DILexicalBlockFile(scope: !4, file: !1, discriminator: 186646583)

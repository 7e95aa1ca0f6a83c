define void @f0() #0 !dbg !6 {
  call void @f1(), !dbg !8
  ret void
}

define void @f1() #0 personality ptr null !dbg !10 {
  invoke void @f2()
          to label %bb1 unwind label %bb0, !dbg !11

bb0:
  %v0 = landingpad { ptr, i32 }
          cleanup
  resume { ptr, i32 } %v0

bb1:
  ret void
}

define void @f2() #0 !dbg !13 {
  call void @llvm.pseudoprobe(i64 8471399308421654326, i64 1, i32 0, i64 -1), !dbg !14
  ret void
}

declare void @llvm.pseudoprobe(i64, i64, i32, i64)
attributes #0 = { "use-sample-profile" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!llvm.pseudo_probe_desc = !{!3, !4, !5}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{i64 2413157320367728842, i64 281495580086029, !"f0"}
!4 = !{i64 2072045998141807037, i64 281495580086029, !"f1"}
!5 = !{i64 8471399308421654326, i64 19137751144, !"f2"}
!6 = distinct !DISubprogram(name: "f0", scope: !1, file: !1, line: 10, type: !7, spFlags: DISPFlagDefinition, unit: !0)
!7 = !DISubroutineType(types: null)
!8 = !DILocation(line: 12, scope: !9)
!9 = !DILexicalBlockFile(scope: !6, file: !1, discriminator: 455082007)
!10 = distinct !DISubprogram(name: "f1", scope: !1, file: !1, line: 1010, type: !7, spFlags: DISPFlagDefinition, unit: !0)
!11 = !DILocation(line: 1013, scope: !12)
!12 = !DILexicalBlockFile(scope: !10, file: !1, discriminator: 455082007)
!13 = distinct !DISubprogram(name: "f2", scope: !1, file: !1, line: 2010, type: !7, spFlags: DISPFlagDefinition, unit: !0)
!14 = !DILocation(line: 2011, scope: !13)

define void @f(i1 %c, i1 %d) "use-sample-profile" !dbg !6 {
  call void @llvm.pseudoprobe(i64 -3706093650706652785, i64 1, i32 0, i64 -1), !dbg !7
  br i1 %c, label %often, label %seldom

often:
  call void @llvm.pseudoprobe(i64 -3706093650706652785, i64 2, i32 0, i64 -1), !dbg !7
  call void @g(i1 %d), !dbg !8
  ret void

seldom:
  call void @g(i1 %d), !dbg !9
  call void @llvm.pseudoprobe(i64 -3706093650706652785, i64 4, i32 0, i64 -1), !dbg !7
  ret void
}

define void @g(i1 %d) "use-sample-profile" !dbg !10 {
  call void @llvm.pseudoprobe(i64 -5300342847281564238, i64 1, i32 0, i64 -1), !dbg !11
  br i1 %d, label %then, label %else

then:
  call void @llvm.pseudoprobe(i64 -5300342847281564238, i64 2, i32 0, i64 -1), !dbg !11
  ret void

else:
  call void @llvm.pseudoprobe(i64 -5300342847281564238, i64 3, i32 0, i64 -1), !dbg !11
  ret void
}

declare void @llvm.pseudoprobe(i64, i64, i32, i64)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!llvm.pseudo_probe_desc = !{!4, !5}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 1, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = !{i64 -3706093650706652785, i64 1, !"f"}
!5 = !{i64 -5300342847281564238, i64 2, !"g"}
!6 = distinct !DISubprogram(name: "f", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!7 = !DILocation(line: 2, scope: !6)
!8 = !DILocation(line: 3, scope: !DILexicalBlockFile(scope: !6, file: !1, discriminator: 441974815))
!9 = !DILocation(line: 3, scope: !DILexicalBlockFile(scope: !6, file: !1, discriminator: 415760415))
!10 = distinct !DISubprogram(name: "g", file: !1, line: 10, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!11 = !DILocation(line: 11, scope: !10)

define void @f1(ptr %a0) #0 personality ptr null !dbg !6 {
  call void %a0(i32 0), !dbg !7
  ret void
}

define void @f4(i32 %x) #0 !dbg !9 {
  ret void
}

define weak void @f5(i32 %x) #0 !dbg !10 {
  ret void
}

attributes #0 = { "use-sample-profile" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!llvm.pseudo_probe_desc = !{!3, !4, !5}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{i64 2072045998141807037, i64 563139438669779, !"f1"}
!4 = !{i64 -8381999052756279442, i64 19137751144, !"f4"}
!5 = !{i64 -6760026971525165452, i64 19137751144, !"f5"}
!6 = distinct !DISubprogram(name: "f1", scope: !1, file: !1, line: 1010, type: !DISubroutineType(types: null), spFlags: DISPFlagDefinition, unit: !0)
!7 = !DILocation(line: 1012, scope: !8)
!8 = !DILexicalBlockFile(scope: !6, file: !1, discriminator: 387973143)
!9 = distinct !DISubprogram(name: "f4", scope: !1, file: !1, line: 4010, type: !DISubroutineType(types: null), spFlags: DISPFlagDefinition, unit: !0)
!10 = distinct !DISubprogram(name: "f5", scope: !1, file: !1, line: 5010, type: !DISubroutineType(types: null), spFlags: DISPFlagDefinition, unit: !0)

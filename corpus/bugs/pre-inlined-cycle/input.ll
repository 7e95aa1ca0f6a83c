define void @a() "use-sample-profile" !dbg !4 {
  call void @b(), !dbg !5
  call void @b(), !dbg !5
  call void @b(), !dbg !5
  call void @b(), !dbg !5
  call void @b(), !dbg !5
  call void @b(), !dbg !5
  call void @b(), !dbg !5
  call void @b(), !dbg !5
  ret void
}

define void @b() "use-sample-profile" !dbg !6 {
  call void @c(), !dbg !7
  call void @c(), !dbg !7
  call void @c(), !dbg !7
  call void @c(), !dbg !7
  call void @c(), !dbg !7
  call void @c(), !dbg !7
  call void @c(), !dbg !7
  call void @c(), !dbg !7
  ret void
}

define void @c() "use-sample-profile" !dbg !8 {
  call void @d(), !dbg !9
  call void @d(), !dbg !9
  call void @d(), !dbg !9
  call void @d(), !dbg !9
  call void @d(), !dbg !9
  call void @d(), !dbg !9
  call void @d(), !dbg !9
  call void @d(), !dbg !9
  ret void
}

define void @d() "use-sample-profile" !dbg !10 {
  call void @a(), !dbg !11
  call void @a(), !dbg !11
  call void @a(), !dbg !11
  call void @a(), !dbg !11
  call void @a(), !dbg !11
  call void @a(), !dbg !11
  call void @a(), !dbg !11
  call void @a(), !dbg !11
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 1, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "a", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 2, scope: !4)
!6 = distinct !DISubprogram(name: "b", file: !1, line: 11, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!7 = !DILocation(line: 12, scope: !6)
!8 = distinct !DISubprogram(name: "c", file: !1, line: 21, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!9 = !DILocation(line: 22, scope: !8)
!10 = distinct !DISubprogram(name: "d", file: !1, line: 31, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!11 = !DILocation(line: 32, scope: !10)

define void @a() "use-sample-profile" !dbg !4 {
  call void @b(), !dbg !6
  ret void
}

define void @b() "use-sample-profile" !dbg !7 {
  call void @a(), !dbg !8
  call void @a(), !dbg !8
  call void @a(), !dbg !8
  call void @a(), !dbg !8
  call void @a(), !dbg !8
  call void @a(), !dbg !8
  call void @c(), !dbg !9
  ret void
}

define void @c() "use-sample-profile" !dbg !10 {
  call void @b(), !dbg !11
  call void @b(), !dbg !11
  call void @b(), !dbg !11
  call void @b(), !dbg !11
  call void @b(), !dbg !11
  call void @b(), !dbg !11
  call void @d(), !dbg !12
  ret void
}

define void @d() "use-sample-profile" !dbg !13 {
  call void @c(), !dbg !14
  call void @c(), !dbg !14
  call void @c(), !dbg !14
  call void @c(), !dbg !14
  call void @c(), !dbg !14
  call void @c(), !dbg !14
  call void @e(), !dbg !15
  ret void
}

define void @e() "use-sample-profile" !dbg !16 {
  call void @d(), !dbg !17
  call void @d(), !dbg !17
  call void @d(), !dbg !17
  call void @d(), !dbg !17
  call void @d(), !dbg !17
  call void @d(), !dbg !17
  call void @f(), !dbg !18
  ret void
}

define void @f() "use-sample-profile" !dbg !19 {
  call void @e(), !dbg !20
  call void @e(), !dbg !20
  call void @e(), !dbg !20
  call void @e(), !dbg !20
  call void @e(), !dbg !20
  call void @e(), !dbg !20
  call void @g(), !dbg !21
  ret void
}

define void @g() "use-sample-profile" !dbg !22 {
  call void @f(), !dbg !23
  call void @f(), !dbg !23
  call void @f(), !dbg !23
  call void @f(), !dbg !23
  call void @f(), !dbg !23
  call void @f(), !dbg !23
  call void @h(), !dbg !24
  ret void
}

define void @h() "use-sample-profile" !dbg !25 {
  call void @g(), !dbg !26
  call void @g(), !dbg !26
  call void @g(), !dbg !26
  call void @g(), !dbg !26
  call void @g(), !dbg !26
  call void @g(), !dbg !26
  call void @i(), !dbg !27
  ret void
}

define void @i() "use-sample-profile" !dbg !28 {
  call void @h(), !dbg !29
  call void @h(), !dbg !29
  call void @h(), !dbg !29
  call void @h(), !dbg !29
  call void @h(), !dbg !29
  call void @h(), !dbg !29
  call void @j(), !dbg !30
  ret void
}

define void @j() "use-sample-profile" !dbg !31 {
  call void @i(), !dbg !32
  call void @i(), !dbg !32
  call void @i(), !dbg !32
  call void @i(), !dbg !32
  call void @i(), !dbg !32
  call void @i(), !dbg !32
  call void @k(), !dbg !33
  ret void
}

define void @k() "use-sample-profile" !dbg !34 {
  call void @j(), !dbg !35
  call void @j(), !dbg !35
  call void @j(), !dbg !35
  call void @j(), !dbg !35
  call void @j(), !dbg !35
  call void @j(), !dbg !35
  call void @l(), !dbg !36
  ret void
}

define void @l() "use-sample-profile" !dbg !37 {
  call void @k(), !dbg !38
  call void @k(), !dbg !38
  call void @k(), !dbg !38
  call void @k(), !dbg !38
  call void @k(), !dbg !38
  call void @k(), !dbg !38
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 1, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "a", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!6 = !DILocation(line: 3, scope: !4)
!7 = distinct !DISubprogram(name: "b", file: !1, line: 11, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!8 = !DILocation(line: 12, scope: !7)
!9 = !DILocation(line: 13, scope: !7)
!10 = distinct !DISubprogram(name: "c", file: !1, line: 21, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!11 = !DILocation(line: 22, scope: !10)
!12 = !DILocation(line: 23, scope: !10)
!13 = distinct !DISubprogram(name: "d", file: !1, line: 31, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!14 = !DILocation(line: 32, scope: !13)
!15 = !DILocation(line: 33, scope: !13)
!16 = distinct !DISubprogram(name: "e", file: !1, line: 41, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!17 = !DILocation(line: 42, scope: !16)
!18 = !DILocation(line: 43, scope: !16)
!19 = distinct !DISubprogram(name: "f", file: !1, line: 51, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!20 = !DILocation(line: 52, scope: !19)
!21 = !DILocation(line: 53, scope: !19)
!22 = distinct !DISubprogram(name: "g", file: !1, line: 61, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!23 = !DILocation(line: 62, scope: !22)
!24 = !DILocation(line: 63, scope: !22)
!25 = distinct !DISubprogram(name: "h", file: !1, line: 71, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!26 = !DILocation(line: 72, scope: !25)
!27 = !DILocation(line: 73, scope: !25)
!28 = distinct !DISubprogram(name: "i", file: !1, line: 81, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!29 = !DILocation(line: 82, scope: !28)
!30 = !DILocation(line: 83, scope: !28)
!31 = distinct !DISubprogram(name: "j", file: !1, line: 91, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!32 = !DILocation(line: 92, scope: !31)
!33 = !DILocation(line: 93, scope: !31)
!34 = distinct !DISubprogram(name: "k", file: !1, line: 101, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!35 = !DILocation(line: 102, scope: !34)
!36 = !DILocation(line: 103, scope: !34)
!37 = distinct !DISubprogram(name: "l", file: !1, line: 111, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!38 = !DILocation(line: 112, scope: !37)

; What freed memory holds varies, so it takes many functions to be sure of a crash.
define void @f0() "use-sample-profile" !dbg !4 {
  call void @f0(), !dbg !5
  call void @f0(), !dbg !6
  ret void
}
define void @f1() "use-sample-profile" !dbg !7 {
  call void @f1(), !dbg !8
  call void @f1(), !dbg !9
  ret void
}
define void @f2() "use-sample-profile" !dbg !10 {
  call void @f2(), !dbg !11
  call void @f2(), !dbg !12
  ret void
}
define void @f3() "use-sample-profile" !dbg !13 {
  call void @f3(), !dbg !14
  call void @f3(), !dbg !15
  ret void
}
define void @f4() "use-sample-profile" !dbg !16 {
  call void @f4(), !dbg !17
  call void @f4(), !dbg !18
  ret void
}
define void @f5() "use-sample-profile" !dbg !19 {
  call void @f5(), !dbg !20
  call void @f5(), !dbg !21
  ret void
}
define void @f6() "use-sample-profile" !dbg !22 {
  call void @f6(), !dbg !23
  call void @f6(), !dbg !24
  ret void
}
define void @f7() "use-sample-profile" !dbg !25 {
  call void @f7(), !dbg !26
  call void @f7(), !dbg !27
  ret void
}
define void @f8() "use-sample-profile" !dbg !28 {
  call void @f8(), !dbg !29
  call void @f8(), !dbg !30
  ret void
}
define void @f9() "use-sample-profile" !dbg !31 {
  call void @f9(), !dbg !32
  call void @f9(), !dbg !33
  ret void
}
define void @f10() "use-sample-profile" !dbg !34 {
  call void @f10(), !dbg !35
  call void @f10(), !dbg !36
  ret void
}
define void @f11() "use-sample-profile" !dbg !37 {
  call void @f11(), !dbg !38
  call void @f11(), !dbg !39
  ret void
}
define void @f12() "use-sample-profile" !dbg !40 {
  call void @f12(), !dbg !41
  call void @f12(), !dbg !42
  ret void
}
define void @f13() "use-sample-profile" !dbg !43 {
  call void @f13(), !dbg !44
  call void @f13(), !dbg !45
  ret void
}
define void @f14() "use-sample-profile" !dbg !46 {
  call void @f14(), !dbg !47
  call void @f14(), !dbg !48
  ret void
}
define void @f15() "use-sample-profile" !dbg !49 {
  call void @f15(), !dbg !50
  call void @f15(), !dbg !51
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 1, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "f0", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 2, scope: !4)
!6 = !DILocation(line: 3, scope: !4)
!7 = distinct !DISubprogram(name: "f1", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!8 = !DILocation(line: 2, scope: !7)
!9 = !DILocation(line: 3, scope: !7)
!10 = distinct !DISubprogram(name: "f2", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!11 = !DILocation(line: 2, scope: !10)
!12 = !DILocation(line: 3, scope: !10)
!13 = distinct !DISubprogram(name: "f3", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!14 = !DILocation(line: 2, scope: !13)
!15 = !DILocation(line: 3, scope: !13)
!16 = distinct !DISubprogram(name: "f4", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!17 = !DILocation(line: 2, scope: !16)
!18 = !DILocation(line: 3, scope: !16)
!19 = distinct !DISubprogram(name: "f5", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!20 = !DILocation(line: 2, scope: !19)
!21 = !DILocation(line: 3, scope: !19)
!22 = distinct !DISubprogram(name: "f6", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!23 = !DILocation(line: 2, scope: !22)
!24 = !DILocation(line: 3, scope: !22)
!25 = distinct !DISubprogram(name: "f7", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!26 = !DILocation(line: 2, scope: !25)
!27 = !DILocation(line: 3, scope: !25)
!28 = distinct !DISubprogram(name: "f8", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!29 = !DILocation(line: 2, scope: !28)
!30 = !DILocation(line: 3, scope: !28)
!31 = distinct !DISubprogram(name: "f9", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!32 = !DILocation(line: 2, scope: !31)
!33 = !DILocation(line: 3, scope: !31)
!34 = distinct !DISubprogram(name: "f10", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!35 = !DILocation(line: 2, scope: !34)
!36 = !DILocation(line: 3, scope: !34)
!37 = distinct !DISubprogram(name: "f11", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!38 = !DILocation(line: 2, scope: !37)
!39 = !DILocation(line: 3, scope: !37)
!40 = distinct !DISubprogram(name: "f12", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!41 = !DILocation(line: 2, scope: !40)
!42 = !DILocation(line: 3, scope: !40)
!43 = distinct !DISubprogram(name: "f13", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!44 = !DILocation(line: 2, scope: !43)
!45 = !DILocation(line: 3, scope: !43)
!46 = distinct !DISubprogram(name: "f14", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!47 = !DILocation(line: 2, scope: !46)
!48 = !DILocation(line: 3, scope: !46)
!49 = distinct !DISubprogram(name: "f15", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!50 = !DILocation(line: 2, scope: !49)
!51 = !DILocation(line: 3, scope: !49)

define void @f(ptr %p) "use-sample-profile" !dbg !4 {
  call void %p(), !dbg !5
  ret void
}

define void @g() "use-sample-profile" !dbg !6 {
  ret void, !dbg !7
}

define void @h() "use-sample-profile" !dbg !8 {
  ret void, !dbg !9
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 1, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "f", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 2, scope: !4)
!6 = distinct !DISubprogram(name: "g", file: !1, line: 11, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!7 = !DILocation(line: 12, scope: !6)
!8 = distinct !DISubprogram(name: "h", file: !1, line: 21, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!9 = !DILocation(line: 22, scope: !8)

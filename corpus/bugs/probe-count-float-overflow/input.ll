define void @f(ptr %p) "use-sample-profile" !dbg !6 {
  call void %p(), !dbg !7
  ret void
}

define void @g() "use-sample-profile" !dbg !8 {
  ret void
}

define void @h() "use-sample-profile" !dbg !9 {
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 1, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!6 = distinct !DISubprogram(name: "f", file: !1, line: 11, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!7 = !DILocation(line: 12, scope: !6)
!8 = distinct !DISubprogram(name: "g", file: !1, line: 21, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!9 = distinct !DISubprogram(name: "h", file: !1, line: 31, type: !3, spFlags: DISPFlagDefinition, unit: !0)

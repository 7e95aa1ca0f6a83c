target triple = "x86_64-unknown-linux-gnu"

define void @a() "use-sample-profile" !dbg !4 {
  ret void, !dbg !5
}

define void @b() "use-sample-profile" !dbg !6 {
  ret void, !dbg !7
}

define void @f(ptr %p) "use-sample-profile" !dbg !8 {
  call void %p(), !dbg !9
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
!6 = distinct !DISubprogram(name: "b", file: !1, line: 10, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!7 = !DILocation(line: 11, scope: !6)
!8 = distinct !DISubprogram(name: "f", file: !1, line: 20, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!9 = !DILocation(line: 21, scope: !8)

define void @_Z1fb(i1 %c) "use-sample-profile" !dbg !4 {
  call void @_ZN5fresh1gEb(i1 %c), !dbg !5
  ret void
}

define void @_ZN5fresh1gEb(i1 %c) noinline "use-sample-profile" !dbg !6 {
entry:
  br i1 %c, label %seldom, label %often, !dbg !7

seldom:
  ret void, !dbg !8

often:
  ret void, !dbg !9
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 1, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "_Z1fb", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 2, scope: !4)
!6 = distinct !DISubprogram(name: "_ZN5fresh1gEb", file: !1, line: 11, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!7 = !DILocation(line: 12, scope: !6)
!8 = !DILocation(line: 13, scope: !6)
!9 = !DILocation(line: 14, scope: !6)

define void @caller(i1 %c) "use-sample-profile" !dbg !4 {
  call void @f(i1 %c), !dbg !5
  ret void
}

define void @f(i1 %c) noinline "use-sample-profile" !dbg !6 {
  call void @g(i1 %c), !dbg !7
  br label %exit
exit:
  ret void
}

define void @g(i1 %c) noinline "use-sample-profile" !dbg !8 {
  br i1 %c, label %hot, label %cold
hot:
  ret void
cold:
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "caller", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 2, scope: !4)
!6 = distinct !DISubprogram(name: "f", file: !1, line: 10, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!7 = !DILocation(line: 11, scope: !6)
!8 = distinct !DISubprogram(name: "g", file: !1, line: 20, type: !3, spFlags: DISPFlagDefinition, unit: !0)

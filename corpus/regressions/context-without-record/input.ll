define void @f0(ptr %a0) #0 !dbg !3 {
  call void %a0(i32 0), !dbg !5
  ret void
}

define void @f3(i32 %x) #0 !dbg !6 {
  ret void
}

attributes #0 = { "use-sample-profile" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f0", scope: !1, file: !1, line: 10, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: null)
!5 = !DILocation(line: 12, scope: !3)
!6 = distinct !DISubprogram(name: "f3", scope: !1, file: !1, line: 3010, type: !4, spFlags: DISPFlagDefinition, unit: !0)

define void @f0() #0 {
  call void @f1(), !dbg !5
  ret void
}

define void @f1() #1 !dbg !6 {
  call void @f2(), !dbg !7
  br label %bb0

bb0:
  br label %bb1

bb1:
  br label %bb2

bb2:
  ret void
}

define void @f2() #0 !dbg !8 {
  ret void
}

attributes #0 = { "use-sample-profile" }
attributes #1 = { noinline "use-sample-profile" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f0", scope: !1, file: !1, line: 10, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: null)
!5 = !DILocation(line: 44, scope: !3)
!6 = distinct !DISubprogram(name: "f1", scope: !1, file: !1, line: 1010, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!7 = !DILocation(line: 1018, scope: !6)
!8 = distinct !DISubprogram(name: "f2", scope: !1, file: !1, line: 2010, type: !4, spFlags: DISPFlagDefinition, unit: !0)

define void @f0() #0 !dbg !3 {
  call void @g2(), !dbg !5
  ret void
}

define void @g2() {
  br label %bb0

bb0:
  call void @f3(), !dbg !7
  br i1 false, label %bb1, label %bb2

bb1:
  ret void

bb2:
  br label %bb3

bb3:
  ret void
}

declare void @f3()
attributes #0 = { "use-sample-profile" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f0", scope: !1, file: !1, line: 10, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: null)
!5 = !DILocation(line: 14, scope: !3)
!6 = distinct !DISubprogram(name: "g2", scope: !1, file: !1, line: 2010, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!7 = !DILocation(line: 2013, scope: !6)

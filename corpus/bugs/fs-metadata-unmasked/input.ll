define void @f0() #0 !dbg !3 {
  call void @f1(), !dbg !4
  ret void
}

define void @f1() #0 !dbg !5 {
  br i1 false, label %bb0, label %bb1

bb0:
  call void @external1(i32 1013)
  ret void

bb1:
  call void @external2(i32 1014)
  ret void
}

declare void @external1(i32)
declare void @external2(i32)
attributes #0 = { "use-sample-profile" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f0", scope: !1, file: !1, line: 10, type: !DISubroutineType(types: null), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocation(line: 13, scope: !3)
!5 = distinct !DISubprogram(name: "f1", scope: !1, file: !1, line: 1010, type: !DISubroutineType(types: null), spFlags: DISPFlagDefinition, unit: !0)

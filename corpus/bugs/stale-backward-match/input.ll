define void @f1() #0 !dbg !3 {
  call void @external2()
  br label %bb0

bb0:
  br label %bb1

bb1:
  br i1 false, label %bb3, label %bb2

bb2:
  ret void

bb3:
  call void @external2()
  ret void
}

declare void @external2()
attributes #0 = { "use-sample-profile" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f1", scope: !1, file: !1, line: 1010, type: !DISubroutineType(types: null), spFlags: DISPFlagDefinition, unit: !0)

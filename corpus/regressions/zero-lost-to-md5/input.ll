define void @f1() #0 !dbg !4 {
  br i1 false, label %bb1, label %bb0

bb0:
  %cond = icmp eq i32 0, 1, !dbg !5
  br label %bb2

bb1:
  call void @f3.__uniq.2718281828(), !dbg !6
  br label %bb2

bb2:
  ret void, !dbg !5
}

declare void @f3.__uniq.2718281828()
attributes #0 = { "use-sample-profile" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: null)
!4 = distinct !DISubprogram(name: "f1", scope: !1, file: !1, line: 1010, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 1017, scope: !4)
!6 = !DILocation(line: 1020, scope: !4)

target triple = "x86_64-unknown-linux-gnu"
@io = external global i32

define void @f0() #0 !dbg !4 {
  store volatile i32 0, ptr @io, !dbg !7
  call void @f1(), !dbg !8
  ret void, !dbg !8
}

define void @f1() #0 !dbg !5 {
  store volatile i32 1, ptr @io, !dbg !9
  call void @f2(), !dbg !10
  ret void, !dbg !10
}

define void @f2() #0 !dbg !6 {
  store volatile i32 2, ptr @io, !dbg !11
  ret void, !dbg !11
}

attributes #0 = { "use-sample-profile" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "f0", scope: !1, file: !1, line: 10, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = distinct !DISubprogram(name: "f1", scope: !1, file: !1, line: 20, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!6 = distinct !DISubprogram(name: "f2", scope: !1, file: !1, line: 30, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!7 = !DILocation(line: 11, scope: !4)
!8 = !DILocation(line: 12, scope: !4)
!9 = !DILocation(line: 21, scope: !5)
!10 = !DILocation(line: 22, scope: !5)
!11 = !DILocation(line: 31, scope: !6)

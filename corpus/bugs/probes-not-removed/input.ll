target triple = "x86_64-unknown-linux-gnu"
define void @f() #0 !dbg !10 {
  call void @s1(), !dbg !11
  call void @s2(), !dbg !12
  call void @s3(), !dbg !13
  ret void, !dbg !14
}
declare void @s1()
declare void @s2()
declare void @s3()
attributes #0 = { "use-sample-profile" }
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!4}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly, debugInfoForProfiling: true)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{}
!3 = !DISubroutineType(types: !2)
!4 = !{i32 1, !"Debug Info Version", i32 3}
!10 = distinct !DISubprogram(name: "f", linkageName: "f", scope: !1, file: !1, line: 100, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!11 = !DILocation(line: 101, scope: !10)
!12 = !DILocation(line: 101, scope: !10)
!13 = !DILocation(line: 101, scope: !10)
!14 = !DILocation(line: 102, scope: !10)

target triple = "aarch64-unknown-linux-gnu"
define void @leaf() #0 !dbg !10 {
  call void @s1(), !dbg !11
  ret void, !dbg !12
}
define void @top(ptr %p) #0 !dbg !13 {
  call void %p() [ "ptrauth"(i32 0, i64 0) ], !dbg !14
  ret void, !dbg !15
}
declare void @s1()
attributes #0 = { "use-sample-profile" }
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!4}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly, debugInfoForProfiling: true)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{}
!3 = !DISubroutineType(types: !2)
!4 = !{i32 1, !"Debug Info Version", i32 3}
!10 = distinct !DISubprogram(name: "leaf", linkageName: "leaf", scope: !1, file: !1, line: 100, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!11 = !DILocation(line: 101, scope: !10)
!12 = !DILocation(line: 102, scope: !10)
!13 = distinct !DISubprogram(name: "top", linkageName: "top", scope: !1, file: !1, line: 200, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!14 = !DILocation(line: 201, scope: !13)
!15 = !DILocation(line: 202, scope: !13)

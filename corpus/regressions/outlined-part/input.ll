target triple = "x86_64-unknown-linux-gnu"
define i32 @part(i32 %x) #0 !dbg !10 {
e:
  %c = icmp eq i32 %x, 0, !dbg !11
  br i1 %c, label %r, label %w, !dbg !12
w:
  call void @s1(), !dbg !13
  call void @s2(), !dbg !14
  call void @s1(), !dbg !15
  call void @s2(), !dbg !16
  br label %r, !dbg !17
r:
  ret i32 0, !dbg !18
}
define i32 @top(i32 %x) #0 !dbg !19 {
  %r = call i32 @part(i32 %x), !dbg !20
  ret i32 %r, !dbg !21
}
declare void @s1()
declare void @s2()
attributes #0 = { "use-sample-profile" }
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!4}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly, debugInfoForProfiling: true)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{}
!3 = !DISubroutineType(types: !2)
!4 = !{i32 1, !"Debug Info Version", i32 3}
!10 = distinct !DISubprogram(name: "part", linkageName: "part", scope: !1, file: !1, line: 100, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!11 = !DILocation(line: 101, scope: !10)
!12 = !DILocation(line: 101, scope: !10)
!13 = !DILocation(line: 102, scope: !10)
!14 = !DILocation(line: 103, scope: !10)
!15 = !DILocation(line: 104, scope: !10)
!16 = !DILocation(line: 105, scope: !10)
!17 = !DILocation(line: 106, scope: !10)
!18 = !DILocation(line: 107, scope: !10)
!19 = distinct !DISubprogram(name: "top", linkageName: "top", scope: !1, file: !1, line: 200, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!20 = !DILocation(line: 201, scope: !19)
!21 = !DILocation(line: 202, scope: !19)

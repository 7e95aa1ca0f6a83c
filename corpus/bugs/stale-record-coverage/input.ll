target triple = "x86_64-unknown-linux-gnu"
@io = external global i32
@data = external global i32
@pointer = external global ptr
define void @f0(i32 %x) #0 !dbg !6 {
b0:
  store volatile i32 0, ptr @io, !dbg !7
  call void @f1(i32 %x), !dbg !8
  store volatile i32 13, ptr @io, !dbg !9
  br label %b1, !dbg !9
b1:
  ret void, !dbg !10
}
define void @f1(i32 %x) #1 !dbg !11 {
b0:
  store volatile i32 1, ptr @io, !dbg !12
  %v2 = load volatile i32, ptr @io, !dbg !13
  %c3 = icmp eq i32 %v2, 0, !dbg !13
  br i1 %c3, label %left4, label %right5, !dbg !13
left4:
  store volatile i32 1013, ptr @io, !dbg !14
  br label %join0, !dbg !14
right5:
  store volatile i32 1014, ptr @io, !dbg !15
  br label %join0, !dbg !15
join0:
  %phi1 = phi i32 [ 0, %left4 ], [ 1, %right5 ], !dbg !16
  call void @external0(i32 %x), !dbg !17
  store volatile i32 1017, ptr @io, !dbg !18
  br label %b1, !dbg !18
b1:
  ret void, !dbg !19
}
declare void @external0(i32)
declare void @external1(i32)
declare void @external2(i32)
declare i32 @__gxx_personality_v0(...)
declare void @llvm.donothing()
declare void @llvm.sideeffect()
attributes #0 = { "use-sample-profile" }
attributes #1 = { "use-sample-profile" }
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!4, !5}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly, debugInfoForProfiling: true)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{}
!3 = !DISubroutineType(types: !2)
!4 = !{i32 2, !"Debug Info Version", i32 3}
!5 = !{i32 2, !"Dwarf Version", i32 4}
!6 = distinct !DISubprogram(name: "f0", scope: !1, file: !1, line: 10, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!7 = !DILocation(line: 11, scope: !6)
!8 = !DILocation(line: 12, scope: !6)
!9 = !DILocation(line: 13, scope: !6)
!10 = !DILocation(line: 14, scope: !6)
!11 = distinct !DISubprogram(name: "f1", scope: !1, file: !1, line: 1010, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!12 = !DILocation(line: 1011, scope: !11)
!13 = !DILocation(line: 1012, scope: !11)
!14 = !DILocation(line: 1013, scope: !11)
!15 = !DILocation(line: 1014, scope: !11)
!16 = !DILocation(line: 1015, scope: !11)
!17 = !DILocation(line: 1016, scope: !11)
!18 = !DILocation(line: 1017, scope: !11)
!19 = !DILocation(line: 1018, scope: !11)

target triple = "x86_64-unknown-linux-gnu"
@io = external global i32
@data = external global i32
@pointer = external global ptr
define void @f0(i32 %x) #0 !dbg !6 {
b0:
  store volatile i32 0, ptr @io, !dbg !7
  store volatile i32 12, ptr @io, !dbg !8
  br label %b1, !dbg !8
b1:
  ret void, !dbg !9
}
define void @f1(i32 %x) #1 !dbg !10 {
b0:
  store volatile i32 1, ptr @io, !dbg !11
  store volatile i32 1012, ptr @io, !dbg !12
  br label %b1, !dbg !12
b1:
  %v2 = load volatile i32, ptr @io, !dbg !13
  %c3 = icmp eq i32 %v2, 0, !dbg !13
  br i1 %c3, label %left4, label %right5, !dbg !13
left4:
  call void @external0(i32 %x), !dbg !14
  call void @external1(i32 1015), !dbg !15
  br label %join0, !dbg !16
right5:
  call void @external0(i32 %x), !dbg !17
  call void @external2(i32 1017), !dbg !18
  br label %join0, !dbg !19
join0:
  store volatile i32 1018, ptr @io, !dbg !20
  br label %b2, !dbg !20
b2:
  ret void, !dbg !21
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
!10 = distinct !DISubprogram(name: "f1", scope: !1, file: !1, line: 1010, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!11 = !DILocation(line: 1011, scope: !10)
!12 = !DILocation(line: 1012, scope: !10)
!13 = !DILocation(line: 1013, scope: !10)
!14 = !DILocation(line: 1014, scope: !10)
!15 = !DILocation(line: 1015, scope: !10)
!16 = !DILocation(line: 1015, scope: !10)
!17 = !DILocation(line: 1016, scope: !10)
!18 = !DILocation(line: 1017, scope: !10)
!19 = !DILocation(line: 1017, scope: !10)
!20 = !DILocation(line: 1018, scope: !10)
!21 = !DILocation(line: 1019, scope: !10)

target triple = "aarch64-unknown-linux-gnu"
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
  %v2 = load volatile i32, ptr @io, !dbg !12
  %c3 = icmp eq i32 %v2, 0, !dbg !12
  br i1 %c3, label %left4, label %right5, !dbg !12
left4:
  store volatile i32 1013, ptr @io, !dbg !13
  br label %join0, !dbg !13
right5:
  store volatile i32 1014, ptr @io, !dbg !14
  br label %join0, !dbg !14
join0:
  %phi1 = phi i32 [ 0, %left4 ], [ 1, %right5 ], !dbg !15
  call void @external2(i32 %phi1), !dbg !16
  %v6 = load volatile i32, ptr @io, !dbg !17
  switch i32 %v6, label %edge7 [
    i32 1, label %edge8
  ], !dbg !17
edge7:
  store volatile i32 1018, ptr @io, !dbg !18
  br label %b2, !dbg !18
edge8:
  store volatile i32 1019, ptr @io, !dbg !19
  br label %b1, !dbg !19
b1:
  %v11 = load volatile i32, ptr @io, !dbg !20
  %c12 = icmp eq i32 %v11, 0, !dbg !20
  br i1 %c12, label %left13, label %right14, !dbg !20
left13:
  store volatile i32 1021, ptr @io, !dbg !21
  br label %join9, !dbg !21
right14:
  store volatile i32 1022, ptr @io, !dbg !22
  br label %join9, !dbg !22
join9:
  %phi10 = phi i32 [ 0, %left13 ], [ 1, %right14 ], !dbg !23
  call void @external2(i32 %phi10), !dbg !24
  store volatile i32 8, ptr @io, !dbg !25
  %c15 = icmp eq i32 %phi10, 0, !dbg !26
  br i1 %c15, label %then16, label %after17, !dbg !26
then16:
  store volatile i32 1027, ptr @io, !dbg !27
  br label %after17, !dbg !27
after17:
  %v18 = load volatile i32, ptr @io, !dbg !28
  switch i32 %v18, label %edge19 [
    i32 1, label %edge20
    i32 2, label %edge19
    i32 3, label %edge19
  ], !dbg !28
edge19:
  store volatile i32 1029, ptr @io, !dbg !29
  br label %b1, !dbg !29
edge20:
  store volatile i32 1030, ptr @io, !dbg !30
  br label %b2, !dbg !30
b2:
  ret void, !dbg !31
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
!16 = !DILocation(line: 1016, scope: !10)
!17 = !DILocation(line: 1017, scope: !10)
!18 = !DILocation(line: 1018, scope: !10)
!19 = !DILocation(line: 1019, scope: !10)
!20 = !DILocation(line: 1020, scope: !10)
!21 = !DILocation(line: 1021, scope: !10)
!22 = !DILocation(line: 1022, scope: !10)
!23 = !DILocation(line: 1023, scope: !10)
!24 = !DILocation(line: 1024, scope: !10)
!25 = !DILocation(line: 1025, scope: !10)
!26 = !DILocation(line: 1026, scope: !10)
!27 = !DILocation(line: 1027, scope: !10)
!28 = !DILocation(line: 1028, scope: !10)
!29 = !DILocation(line: 1029, scope: !10)
!30 = !DILocation(line: 1030, scope: !10)
!31 = !DILocation(line: 1031, scope: !10)

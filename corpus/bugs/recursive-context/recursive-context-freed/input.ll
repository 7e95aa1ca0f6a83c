target triple = "aarch64-unknown-linux-gnu"
@io = external global i32
@data = external global i32
@pointer = external global ptr
define void @f0(i32 %x) #0 !dbg !6 {
b0:
  store volatile i32 0, ptr @io, !dbg !7
  call void @f1(i32 %x), !dbg !8
  call void @f1(i32 %x), !dbg !9
  %v0 = load volatile i32, ptr @io, !dbg !10
  %c1 = icmp eq i32 %v0, 0, !dbg !10
  br i1 %c1, label %edge2, label %edge3, !dbg !10
edge2:
  store volatile i32 15, ptr @io, !dbg !11
  br label %b1, !dbg !11
edge3:
  store volatile i32 16, ptr @io, !dbg !12
  br label %b7, !dbg !12
b1:
  call void @external1(i32 %x), !dbg !13
  store volatile i32 18, ptr @io, !dbg !14
  br label %b2, !dbg !14
b2:
  %v4 = load volatile i32, ptr @io, !dbg !15
  switch i32 %v4, label %b4 [
    i32 1, label %b3
    i32 2, label %b7
    i32 3, label %b5
  ], !dbg !15
b3:
  call void @external1(i32 %x), !dbg !16
  %v5 = load volatile i32, ptr @io, !dbg !17
  %c6 = icmp eq i32 %v5, 1, !dbg !17
  br i1 %c6, label %b4, label %b7, !dbg !17
b4:
  call void @f1(i32 %x), !dbg !18
  store volatile i32 23, ptr @io, !dbg !19
  br label %b5, !dbg !19
b5:
  call void @f1(i32 %x), !dbg !8
  call void @f1(i32 %x), !dbg !9
  %v7 = and i32 %x, 7, !dbg !22
  %c8 = icmp eq i32 %v7, 1, !dbg !22
  br i1 %c8, label %b6, label %b7, !dbg !22
b6:
  call void @llvm.sideeffect(), !dbg !23
  %v9 = load volatile i32, ptr @io, !dbg !24
  %c10 = icmp eq i32 %v9, 0, !dbg !24
  br i1 %c10, label %edge11, label %edge12, !dbg !24
edge11:
  store volatile i32 29, ptr @io, !dbg !25
  br label %b7, !dbg !25
edge12:
  store volatile i32 30, ptr @io, !dbg !26
  br label %b1, !dbg !26
b7:
  ret void, !dbg !27
}
define void @f1(i32 %x) #1 !dbg !28 {
b0:
  store volatile i32 1, ptr @io, !dbg !29
  %v0 = load volatile i32, ptr @io, !dbg !30
  %c1 = icmp eq i32 %v0, 0, !dbg !30
  br i1 %c1, label %edge2, label %edge3, !dbg !30
edge2:
  store volatile i32 1013, ptr @io, !dbg !31
  br label %b2, !dbg !31
edge3:
  store volatile i32 1014, ptr @io, !dbg !32
  br label %b1, !dbg !32
b1:
  call void @external1(i32 %x), !dbg !33
  call void @f1(i32 %x), !dbg !34
  call void @f1(i32 %x), !dbg !34
  call void @f1(i32 %x), !dbg !34
  %v4 = load volatile i32, ptr @io, !dbg !37
  %c5 = icmp eq i32 %v4, 0, !dbg !37
  br i1 %c5, label %edge6, label %edge6, !dbg !37
edge6:
  store volatile i32 1020, ptr @io, !dbg !38
  br label %b2, !dbg !38
b2:
  ret void, !dbg !39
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
!11 = !DILocation(line: 15, scope: !6)
!12 = !DILocation(line: 16, scope: !6)
!13 = !DILocation(line: 17, scope: !6)
!14 = !DILocation(line: 18, scope: !6)
!15 = !DILocation(line: 19, scope: !6)
!16 = !DILocation(line: 20, scope: !6)
!17 = !DILocation(line: 21, scope: !6)
!18 = !DILocation(line: 22, scope: !6)
!19 = !DILocation(line: 23, scope: !6)
!20 = !DILocation(line: 24, scope: !6)
!21 = !DILocation(line: 25, scope: !6)
!22 = !DILocation(line: 26, scope: !6)
!23 = !DILocation(line: 27, scope: !6)
!24 = !DILocation(line: 28, scope: !6)
!25 = !DILocation(line: 29, scope: !6)
!26 = !DILocation(line: 30, scope: !6)
!27 = !DILocation(line: 31, scope: !6)
!28 = distinct !DISubprogram(name: "f1", scope: !1, file: !1, line: 1010, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!29 = !DILocation(line: 1011, scope: !28)
!30 = !DILocation(line: 1012, scope: !28)
!31 = !DILocation(line: 1013, scope: !28)
!32 = !DILocation(line: 1014, scope: !28)
!33 = !DILocation(line: 1015, scope: !28)
!34 = !DILocation(line: 1016, scope: !28)
!35 = !DILocation(line: 1017, scope: !28)
!36 = !DILocation(line: 1018, scope: !28)
!37 = !DILocation(line: 1019, scope: !28)
!38 = !DILocation(line: 1020, scope: !28)
!39 = !DILocation(line: 1021, scope: !28)

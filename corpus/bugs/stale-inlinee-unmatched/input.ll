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
  %v0 = load volatile i32, ptr @io, !dbg !10
  switch i32 %v0, label %edge1 [
    i32 1, label %edge1
    i32 2, label %edge1
  ], !dbg !10
edge1:
  store volatile i32 15, ptr @io, !dbg !11
  br label %b2, !dbg !11
b2:
  ret void, !dbg !12
}
define void @f1(i32 %x) #1 personality ptr @__gxx_personality_v0 !dbg !13 {
b0:
  store volatile i32 1, ptr @io, !dbg !14
  %v0 = load volatile i32, ptr @io, !dbg !15
  %c1 = icmp eq i32 %v0, 0, !dbg !15
  br i1 %c1, label %edge2, label %edge2, !dbg !15
edge2:
  store volatile i32 1013, ptr @io, !dbg !16
  br label %b5, !dbg !16
b1:
  store volatile i32 1014, ptr @io, !dbg !17
  br label %b2, !dbg !17
b2:
  call void @llvm.donothing(), !dbg !18
  call void @f0(i32 %x), !dbg !19
  call void @f0(i32 %x), !dbg !20
  %v3 = load volatile i32, ptr @io, !dbg !21
  %c4 = icmp eq i32 %v3, 0, !dbg !21
  br i1 %c4, label %edge5, label %edge5, !dbg !21
edge5:
  store volatile i32 1019, ptr @io, !dbg !22
  br label %b3, !dbg !22
b3:
  call void @external2(i32 %x), !dbg !23
  store volatile i32 1021, ptr @io, !dbg !24
  invoke void @external1(i32 %x)
          to label %edge8 unwind label %pad6, !dbg !25
pad6:
  %e7 = landingpad { ptr, i32 }
          cleanup, !dbg !26
  resume { ptr, i32 } %e7, !dbg !26
edge8:
  store volatile i32 1024, ptr @io, !dbg !27
  br label %b4, !dbg !27
b4:
  call void @external1(i32 %x), !dbg !28
  %v9 = load volatile i32, ptr @io, !dbg !29
  switch i32 %v9, label %edge10 [
    i32 1, label %edge11
    i32 2, label %edge10
    i32 3, label %edge12
    i32 4, label %edge12
  ], !dbg !29
edge10:
  store volatile i32 1027, ptr @io, !dbg !30
  br label %b6, !dbg !30
edge11:
  store volatile i32 1028, ptr @io, !dbg !31
  br label %b5, !dbg !31
edge12:
  store volatile i32 1029, ptr @io, !dbg !32
  br label %b2, !dbg !32
b5:
  call void @llvm.donothing(), !dbg !33
  call void @external2(i32 %x), !dbg !34
  %v13 = and i32 %x, 7, !dbg !35
  %c14 = icmp eq i32 %v13, 0, !dbg !35
  br i1 %c14, label %edge15, label %edge16, !dbg !35
edge15:
  store volatile i32 1033, ptr @io, !dbg !36
  br label %b6, !dbg !36
edge16:
  store volatile i32 1034, ptr @io, !dbg !37
  br label %b1, !dbg !37
b6:
  ret void, !dbg !38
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
!13 = distinct !DISubprogram(name: "f1", scope: !1, file: !1, line: 1010, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!14 = !DILocation(line: 1011, scope: !13)
!15 = !DILocation(line: 1012, scope: !13)
!16 = !DILocation(line: 1013, scope: !13)
!17 = !DILocation(line: 1014, scope: !13)
!18 = !DILocation(line: 1015, scope: !13)
!19 = !DILocation(line: 1016, scope: !13)
!20 = !DILocation(line: 1017, scope: !13)
!21 = !DILocation(line: 1018, scope: !13)
!22 = !DILocation(line: 1019, scope: !13)
!23 = !DILocation(line: 1020, scope: !13)
!24 = !DILocation(line: 1021, scope: !13)
!25 = !DILocation(line: 1022, scope: !13)
!26 = !DILocation(line: 1023, scope: !13)
!27 = !DILocation(line: 1024, scope: !13)
!28 = !DILocation(line: 1025, scope: !13)
!29 = !DILocation(line: 1026, scope: !13)
!30 = !DILocation(line: 1027, scope: !13)
!31 = !DILocation(line: 1028, scope: !13)
!32 = !DILocation(line: 1029, scope: !13)
!33 = !DILocation(line: 1030, scope: !13)
!34 = !DILocation(line: 1031, scope: !13)
!35 = !DILocation(line: 1032, scope: !13)
!36 = !DILocation(line: 1033, scope: !13)
!37 = !DILocation(line: 1034, scope: !13)
!38 = !DILocation(line: 1035, scope: !13)

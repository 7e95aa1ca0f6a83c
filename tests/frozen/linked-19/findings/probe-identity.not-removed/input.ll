target triple = "x86_64-unknown-linux-gnu"
@io = external global i32
@data = external global i32
@pointer = external global ptr
define void @f0(i32 %x) #0 !dbg !6 {
b0:
  store volatile i32 0, ptr @io, !dbg !7
  %v2 = load volatile i32, ptr @io, !dbg !8
  %c3 = icmp eq i32 %v2, 0, !dbg !8
  br i1 %c3, label %left4, label %right5, !dbg !8
left4:
  %p6 = load volatile ptr, ptr @pointer, !dbg !9
  call void %p6(i32 %x), !dbg !9
  %p7 = load volatile ptr, ptr @pointer, !dbg !10
  notail call void %p7(i32 %x), !dbg !10
  call void @external1(i32 14), !dbg !11
  br label %join0, !dbg !12
right5:
  %p8 = load volatile ptr, ptr @pointer, !dbg !13
  call void %p8(i32 %x), !dbg !13
  %p9 = load volatile ptr, ptr @pointer, !dbg !14
  notail call void %p9(i32 %x), !dbg !14
  call void @external2(i32 16), !dbg !15
  br label %join0, !dbg !16
join0:
  %v10 = load volatile i32, ptr @io, !dbg !17
  %c11 = icmp eq i32 %v10, 1, !dbg !17
  br i1 %c11, label %edge12, label %edge12, !prof !18, !dbg !17
edge12:
  store volatile i32 18, ptr @io, !dbg !19
  br label %b1, !dbg !19
b1:
  ret void, !dbg !20
}
define void @f1(i32 %x) #1 !dbg !21 {
b0:
  store volatile i32 1, ptr @io, !dbg !22
  %p0 = load volatile ptr, ptr @pointer, !dbg !23
  tail call void %p0(i32 %x), !dbg !23
  %v1 = load volatile i32, ptr @io, !dbg !24
  %c2 = icmp eq i32 %v1, 0, !dbg !24
  br i1 %c2, label %edge3, label %edge4, !prof !25, !dbg !24
edge3:
  store volatile i32 1013, ptr @io, !dbg !26
  br label %b1, !dbg !26
edge4:
  store volatile i32 1014, ptr @io, !dbg !27
  br label %b3, !dbg !27
b1:
  store volatile i32 6, ptr @io, !dbg !28
  %v5 = and i32 %x, 7, !dbg !29
  %c6 = icmp eq i32 %v5, 1, !dbg !29
  br i1 %c6, label %edge7, label %edge8, !dbg !29
edge7:
  store volatile i32 1016, ptr @io, !dbg !30
  br label %b3, !dbg !30
edge8:
  store volatile i32 1017, ptr @io, !dbg !31
  br label %b2, !dbg !31
b2:
  store volatile i32 1018, ptr @io, !dbg !32
  br label %loop11, !dbg !32
loop11:
  %phi10 = phi i32 [ 0, %b2 ], [ %i13, %back12 ], !dbg !32
  %p15 = load volatile ptr, ptr @pointer, !dbg !33
  notail call void %p15(i32 %phi10), !dbg !33
  call void @f2(i32 %phi10), !dbg !34
  %i13 = add i32 %phi10, 1, !dbg !35
  %c14 = icmp ult i32 %i13, 3, !dbg !35
  br i1 %c14, label %back12, label %join9, !dbg !35
back12:
  store volatile i32 1020, ptr @io, !dbg !36
  br label %loop11, !dbg !36
join9:
  %v16 = load volatile i32, ptr @io, !dbg !37
  %c17 = icmp eq i32 %v16, 1, !dbg !37
  br i1 %c17, label %edge18, label %edge19, !dbg !37
edge18:
  store volatile i32 1022, ptr @io, !dbg !38
  br label %b3, !dbg !38
edge19:
  store volatile i32 1023, ptr @io, !dbg !39
  br label %b4, !dbg !39
b3:
  %p20 = load volatile ptr, ptr @pointer, !dbg !40
  call void %p20(i32 %x), !dbg !40
  %v21 = load volatile i32, ptr @io, !dbg !41
  %c22 = icmp eq i32 %v21, 1, !dbg !41
  br i1 %c22, label %edge23, label %edge24, !dbg !41
edge23:
  store volatile i32 1026, ptr @io, !dbg !42
  br label %b1, !dbg !42
edge24:
  store volatile i32 1027, ptr @io, !dbg !43
  br label %b4, !dbg !43
b4:
  ret void, !dbg !44
}
define void @f2(i32 %x) #2 !dbg !45 {
b0:
  store volatile i32 2, ptr @io, !dbg !46
  notail call void @external1(i32 %x), !dbg !47
  %v0 = load volatile i32, ptr @io, !dbg !48
  %c1 = icmp eq i32 %v0, 1, !dbg !48
  br i1 %c1, label %edge2, label %edge3, !dbg !48
edge2:
  store volatile i32 2014, ptr @io, !dbg !49
  br label %b1, !dbg !49
edge3:
  store volatile i32 2015, ptr @io, !dbg !50
  br label %b3, !dbg !50
b1:
  notail call void @external0(i32 %x), !dbg !51
  store i32 0, ptr @data, !dbg !52
  %v4 = load volatile i32, ptr @io, !dbg !53
  %c5 = icmp eq i32 %v4, 1, !dbg !53
  br i1 %c5, label %edge6, label %edge7, !dbg !53
edge6:
  store volatile i32 2017, ptr @io, !dbg !54
  br label %b3, !dbg !54
edge7:
  store volatile i32 2018, ptr @io, !dbg !55
  br label %b2, !dbg !55
b2:
  store volatile i32 2019, ptr @io, !dbg !56
  br label %loop10, !dbg !56
loop10:
  %phi9 = phi i32 [ 0, %b2 ], [ %i12, %back11 ], !dbg !56
  %p14 = load volatile ptr, ptr @pointer, !dbg !57
  call void %p14(i32 %phi9), !dbg !57
  %p15 = load volatile ptr, ptr @pointer, !dbg !58
  notail call void %p15(i32 %phi9), !dbg !58
  %i12 = add i32 %phi9, 1, !dbg !59
  %c13 = icmp ult i32 %i12, 3, !dbg !59
  br i1 %c13, label %back11, label %join8, !dbg !59
back11:
  store volatile i32 2021, ptr @io, !dbg !60
  br label %loop10, !dbg !60
join8:
  %v16 = load volatile i32, ptr @io, !dbg !61
  switch i32 %v16, label %edge17 [
    i32 1, label %edge18
    i32 2, label %edge18
    i32 3, label %edge18
  ], !dbg !61
edge17:
  store volatile i32 2023, ptr @io, !dbg !62
  br label %b3, !dbg !62
edge18:
  store volatile i32 2024, ptr @io, !dbg !63
  br label %b1, !dbg !63
b3:
  ret void, !dbg !64
}
declare void @external0(i32)
declare void @external1(i32)
declare void @external2(i32)
declare i32 @__gxx_personality_v0(...)
declare void @llvm.donothing()
declare void @llvm.sideeffect()
attributes #0 = { "use-sample-profile" }
attributes #1 = { "use-sample-profile" }
attributes #2 = { "use-sample-profile" }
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
!10 = !DILocation(line: 0, scope: !6)
!11 = !DILocation(line: 14, scope: !6)
!12 = !DILocation(line: 14, scope: !6)
!13 = !DILocation(line: 15, scope: !6)
!14 = !DILocation(line: 0, scope: !6)
!15 = !DILocation(line: 16, scope: !6)
!16 = !DILocation(line: 16, scope: !6)
!17 = !DILocation(line: 17, scope: !6)
!18 = !{!"branch_weights", i32 45, i32 56}
!19 = !DILocation(line: 18, scope: !6)
!20 = !DILocation(line: 19, scope: !6)
!21 = distinct !DISubprogram(name: "f1", scope: !1, file: !1, line: 1010, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!22 = !DILocation(line: 1011, scope: !21)
!23 = !DILocation(line: 0, scope: !21)
!24 = !DILocation(line: 1012, scope: !21)
!25 = !{!"branch_weights", i32 55, i32 46}
!26 = !DILocation(line: 1013, scope: !21)
!27 = !DILocation(line: 1014, scope: !21)
!28 = !DILocation(line: 1014, scope: !21)
!29 = !DILocation(line: 1015, scope: !21)
!30 = !DILocation(line: 1016, scope: !21)
!31 = !DILocation(line: 1017, scope: !21)
!32 = !DILocation(line: 1018, scope: !21)
!33 = !DILocation(line: 0, scope: !21)
!34 = !DILocation(line: 0, scope: !21)
!35 = !DILocation(line: 1019, scope: !21)
!36 = !DILocation(line: 1020, scope: !21)
!37 = !DILocation(line: 1021, scope: !21)
!38 = !DILocation(line: 1022, scope: !21)
!39 = !DILocation(line: 1023, scope: !21)
!40 = !DILocation(line: 1024, scope: !21)
!41 = !DILocation(line: 1025, scope: !21)
!42 = !DILocation(line: 1026, scope: !21)
!43 = !DILocation(line: 1027, scope: !21)
!44 = !DILocation(line: 1028, scope: !21)
!45 = distinct !DISubprogram(name: "f2", scope: !1, file: !1, line: 2010, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!46 = !DILocation(line: 2011, scope: !45)
!47 = !DILocation(line: 2012, scope: !45)
!48 = !DILocation(line: 2013, scope: !45)
!49 = !DILocation(line: 2014, scope: !45)
!50 = !DILocation(line: 2015, scope: !45)
!51 = !DILocation(line: 2015, scope: !45)
!52 = !DILocation(line: 2015, scope: !45)
!53 = !DILocation(line: 2016, scope: !45)
!54 = !DILocation(line: 2017, scope: !45)
!55 = !DILocation(line: 2018, scope: !45)
!56 = !DILocation(line: 2019, scope: !45)
!57 = !DILocation(line: 2018, scope: !45)
!58 = !DILocation(line: 0, scope: !45)
!59 = !DILocation(line: 2020, scope: !45)
!60 = !DILocation(line: 2021, scope: !45)
!61 = !DILocation(line: 2022, scope: !45)
!62 = !DILocation(line: 2023, scope: !45)
!63 = !DILocation(line: 2024, scope: !45)
!64 = !DILocation(line: 2025, scope: !45)

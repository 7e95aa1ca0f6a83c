target triple = "x86_64-unknown-linux-gnu"
@io = external global i32
@data = external global i32
@pointer = external global ptr
define void @f0(i32 %x) #0 !dbg !6 {
b0:
  store volatile i32 0, ptr @io, !dbg !7
  call void @llvm.sideeffect(), !dbg !8
  call void @f2(i32 %x), !dbg !9
  %v0 = load volatile i32, ptr @io, !dbg !10
  %c1 = icmp eq i32 %v0, 1, !dbg !10
  br i1 %c1, label %edge2, label %edge3, !dbg !10
edge2:
  store volatile i32 15, ptr @io, !dbg !11
  br label %b7, !dbg !11
edge3:
  store volatile i32 16, ptr @io, !dbg !12
  br label %b1, !dbg !12
b1:
  store volatile i32 17, ptr @io, !dbg !13
  br label %b2, !dbg !13
b2:
  %v4 = load volatile i32, ptr @io, !dbg !14
  %c5 = icmp eq i32 %v4, 0, !dbg !14
  br i1 %c5, label %edge6, label %edge7, !dbg !14
edge6:
  store volatile i32 19, ptr @io, !dbg !15
  br label %b3, !dbg !15
edge7:
  store volatile i32 20, ptr @io, !dbg !16
  br label %b5, !dbg !16
b3:
  call void @f2(i32 %x), !dbg !17
  call void @llvm.sideeffect(), !dbg !18
  %v8 = load volatile i32, ptr @io, !dbg !19
  %c9 = icmp eq i32 %v8, 1, !dbg !19
  br i1 %c9, label %edge10, label %edge11, !dbg !19
edge10:
  store volatile i32 24, ptr @io, !dbg !20
  br label %b4, !dbg !20
edge11:
  store volatile i32 25, ptr @io, !dbg !21
  br label %b5, !dbg !21
b4:
  %v14 = and i32 %x, 7, !dbg !22
  %c15 = icmp eq i32 %v14, 0, !dbg !22
  br i1 %c15, label %left16, label %right17, !dbg !22
left16:
  store volatile i32 27, ptr @io, !dbg !23
  br label %join12, !dbg !23
right17:
  store volatile i32 28, ptr @io, !dbg !24
  br label %join12, !dbg !24
join12:
  %phi13 = phi i32 [ 0, %left16 ], [ 1, %right17 ], !dbg !25
  call void @f1(i32 %phi13), !dbg !26
  call void @external2(i32 %phi13), !dbg !27
  %v18 = and i32 %x, 7, !dbg !28
  %c19 = icmp eq i32 %v18, 0, !dbg !28
  br i1 %c19, label %edge20, label %edge21, !dbg !28
edge20:
  store volatile i32 33, ptr @io, !dbg !29
  br label %b6, !dbg !29
edge21:
  store volatile i32 34, ptr @io, !dbg !30
  br label %b5, !dbg !30
b5:
  call void @f1(i32 %x), !dbg !31
  %v22 = load volatile i32, ptr @io, !dbg !32
  %c23 = icmp eq i32 %v22, 1, !dbg !32
  br i1 %c23, label %edge24, label %edge25, !dbg !32
edge24:
  store volatile i32 37, ptr @io, !dbg !33
  br label %b6, !dbg !33
edge25:
  store volatile i32 38, ptr @io, !dbg !34
  br label %b7, !dbg !34
b6:
  %v28 = load volatile i32, ptr @io, !dbg !35
  %c29 = icmp eq i32 %v28, 0, !dbg !35
  br i1 %c29, label %left30, label %right31, !dbg !35
left30:
  store volatile i32 40, ptr @io, !dbg !36
  br label %join26, !dbg !36
right31:
  store volatile i32 41, ptr @io, !dbg !37
  br label %join26, !dbg !37
join26:
  %phi27 = phi i32 [ 0, %left30 ], [ 1, %right31 ], !dbg !38
  call void @external0(i32 %phi27), !dbg !39
  call void @f1(i32 %phi27), !dbg !40
  call void @f1(i32 %phi27), !dbg !41
  %v32 = load volatile i32, ptr @io, !dbg !42
  %c33 = icmp eq i32 %v32, 1, !dbg !42
  br i1 %c33, label %edge34, label %edge35, !dbg !42
edge34:
  store volatile i32 47, ptr @io, !dbg !43
  br label %b1, !dbg !43
edge35:
  store volatile i32 48, ptr @io, !dbg !44
  br label %b7, !dbg !44
b7:
  ret void, !dbg !45
}
define void @f1(i32 %x) #1 !dbg !46 {
b0:
  store volatile i32 1, ptr @io, !dbg !47
  %v2 = load volatile i32, ptr @io, !dbg !48
  %c3 = icmp eq i32 %v2, 0, !dbg !48
  br i1 %c3, label %left4, label %right5, !dbg !48
left4:
  call void @external1(i32 1013), !dbg !49
  call void @f2(i32 %x), !dbg !50
  call void @llvm.sideeffect(), !dbg !51
  store volatile i32 3, ptr @io, !dbg !52
  br label %join0, !dbg !53
right5:
  call void @external2(i32 1017), !dbg !54
  call void @f2(i32 %x), !dbg !55
  call void @llvm.sideeffect(), !dbg !56
  store volatile i32 3, ptr @io, !dbg !57
  br label %join0, !dbg !58
join0:
  %v6 = load volatile i32, ptr @io, !dbg !59
  switch i32 %v6, label %edge7 [
    i32 1, label %edge7
    i32 2, label %edge7
  ], !dbg !59
edge7:
  store volatile i32 1022, ptr @io, !dbg !60
  br label %b1, !dbg !60
b1:
  ret void, !dbg !61
}
define void @f2(i32 %x) #2 !dbg !62 {
b0:
  store volatile i32 2, ptr @io, !dbg !63
  %v2 = load volatile i32, ptr @io, !dbg !64
  %c3 = icmp eq i32 %v2, 0, !dbg !64
  br i1 %c3, label %left4, label %right5, !dbg !64
left4:
  call void @external1(i32 2013), !dbg !65
  store i32 0, ptr @data, !dbg !66
  call void @external1(i32 %x), !dbg !67
  br label %join0, !dbg !68
right5:
  call void @external2(i32 2016), !dbg !69
  store i32 0, ptr @data, !dbg !70
  call void @external1(i32 %x), !dbg !71
  br label %join0, !dbg !72
join0:
  store volatile i32 2019, ptr @io, !dbg !73
  br label %b1, !dbg !73
b1:
  ret void, !dbg !74
}
declare void @external0(i32)
declare void @external1(i32)
declare void @external2(i32)
declare i32 @__gxx_personality_v0(...)
declare void @llvm.donothing()
declare void @llvm.sideeffect()
attributes #0 = { "use-sample-profile" }
attributes #1 = { noinline "use-sample-profile" }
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
!28 = !DILocation(line: 32, scope: !6)
!29 = !DILocation(line: 33, scope: !6)
!30 = !DILocation(line: 34, scope: !6)
!31 = !DILocation(line: 35, scope: !6)
!32 = !DILocation(line: 36, scope: !6)
!33 = !DILocation(line: 37, scope: !6)
!34 = !DILocation(line: 38, scope: !6)
!35 = !DILocation(line: 39, scope: !6)
!36 = !DILocation(line: 40, scope: !6)
!37 = !DILocation(line: 41, scope: !6)
!38 = !DILocation(line: 42, scope: !6)
!39 = !DILocation(line: 43, scope: !6)
!40 = !DILocation(line: 44, scope: !6)
!41 = !DILocation(line: 45, scope: !6)
!42 = !DILocation(line: 46, scope: !6)
!43 = !DILocation(line: 47, scope: !6)
!44 = !DILocation(line: 48, scope: !6)
!45 = !DILocation(line: 49, scope: !6)
!46 = distinct !DISubprogram(name: "f1", scope: !1, file: !1, line: 1010, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!47 = !DILocation(line: 1011, scope: !46)
!48 = !DILocation(line: 1012, scope: !46)
!49 = !DILocation(line: 1013, scope: !46)
!50 = !DILocation(line: 1014, scope: !46)
!51 = !DILocation(line: 1015, scope: !46)
!52 = !DILocation(line: 1016, scope: !46)
!53 = !DILocation(line: 1016, scope: !46)
!54 = !DILocation(line: 1017, scope: !46)
!55 = !DILocation(line: 1018, scope: !46)
!56 = !DILocation(line: 1019, scope: !46)
!57 = !DILocation(line: 1020, scope: !46)
!58 = !DILocation(line: 1020, scope: !46)
!59 = !DILocation(line: 1021, scope: !46)
!60 = !DILocation(line: 1022, scope: !46)
!61 = !DILocation(line: 1023, scope: !46)
!62 = distinct !DISubprogram(name: "f2", scope: !1, file: !1, line: 2010, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!63 = !DILocation(line: 2011, scope: !62)
!64 = !DILocation(line: 2012, scope: !62)
!65 = !DILocation(line: 2013, scope: !62)
!66 = !DILocation(line: 2014, scope: !62)
!67 = !DILocation(line: 2015, scope: !62)
!68 = !DILocation(line: 2015, scope: !62)
!69 = !DILocation(line: 2016, scope: !62)
!70 = !DILocation(line: 2017, scope: !62)
!71 = !DILocation(line: 2018, scope: !62)
!72 = !DILocation(line: 2018, scope: !62)
!73 = !DILocation(line: 2019, scope: !62)
!74 = !DILocation(line: 2020, scope: !62)

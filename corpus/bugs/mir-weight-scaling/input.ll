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
  store volatile i32 13, ptr @io, !dbg !9
  br label %join0, !dbg !9
right5:
  store volatile i32 14, ptr @io, !dbg !10
  br label %join0, !dbg !10
join0:
  %phi1 = phi i32 [ 0, %left4 ], [ 1, %right5 ], !dbg !11
  store i32 0, ptr @data, !dbg !12
  call void @external0(i32 %phi1), !dbg !13
  store volatile i32 9, ptr @io, !dbg !14
  %c6 = icmp eq i32 %phi1, 0, !dbg !15
  br i1 %c6, label %then7, label %after8, !dbg !15
then7:
  store volatile i32 20, ptr @io, !dbg !16
  br label %after8, !dbg !16
after8:
  %v9 = load volatile i32, ptr @io, !dbg !17
  %c10 = icmp eq i32 %v9, 0, !dbg !17
  br i1 %c10, label %edge11, label %edge12, !dbg !17
edge11:
  store volatile i32 22, ptr @io, !dbg !18
  br label %b3, !dbg !18
edge12:
  store volatile i32 23, ptr @io, !dbg !19
  br label %b1, !dbg !19
b1:
  call void @f1(i32 %x), !dbg !20
  %v13 = load volatile i32, ptr @io, !dbg !21
  %c14 = icmp eq i32 %v13, 1, !dbg !21
  br i1 %c14, label %edge15, label %edge16, !dbg !21
edge15:
  store volatile i32 26, ptr @io, !dbg !22
  br label %b3, !dbg !22
edge16:
  store volatile i32 27, ptr @io, !dbg !23
  br label %b2, !dbg !23
b2:
  %v19 = load volatile i32, ptr @io, !dbg !24
  %c20 = icmp eq i32 %v19, 0, !dbg !24
  br i1 %c20, label %left21, label %right22, !dbg !24
left21:
  store volatile i32 29, ptr @io, !dbg !25
  br label %join17, !dbg !25
right22:
  store volatile i32 30, ptr @io, !dbg !26
  br label %join17, !dbg !26
join17:
  %phi18 = phi i32 [ 0, %left21 ], [ 1, %right22 ], !dbg !27
  call void @llvm.sideeffect(), !dbg !28
  notail call void @external0(i32 %phi18), !dbg !29
  %c23 = icmp eq i32 %phi18, 0, !dbg !30
  br i1 %c23, label %then24, label %after25, !dbg !30
then24:
  store volatile i32 35, ptr @io, !dbg !31
  br label %after25, !dbg !31
after25:
  store volatile i32 36, ptr @io, !dbg !32
  br label %b3, !dbg !32
b3:
  ret void, !dbg !33
}
define void @f1(i32 %x) #1 !dbg !34 {
b0:
  store volatile i32 1, ptr @io, !dbg !35
  store volatile i32 11, ptr @io, !dbg !36
  %v0 = and i32 %x, 7, !dbg !37
  %c1 = icmp eq i32 %v0, 1, !dbg !37
  br i1 %c1, label %edge2, label %edge3, !dbg !37
edge2:
  store volatile i32 1014, ptr @io, !dbg !38
  br label %b2, !dbg !38
edge3:
  store volatile i32 1015, ptr @io, !dbg !39
  br label %b1, !dbg !39
b1:
  tail call void @f4(i32 %x), !dbg !40
  notail call void @external1(i32 %x), !dbg !41
  %v4 = load volatile i32, ptr @io, !dbg !42
  switch i32 %v4, label %edge5 [
    i32 1, label %edge5
    i32 2, label %edge5
    i32 3, label %edge6
    i32 4, label %edge5
  ], !dbg !42
edge5:
  store volatile i32 1019, ptr @io, !dbg !43
  br label %b1, !dbg !43
edge6:
  store volatile i32 1020, ptr @io, !dbg !44
  br label %b2, !dbg !44
b2:
  ret void, !dbg !45
}
define linkonce_odr void @f2(i32 %x) #2 !dbg !46 {
b0:
  store volatile i32 2, ptr @io, !dbg !47
  %v0 = load volatile i32, ptr @io, !dbg !48
  %c1 = icmp eq i32 %v0, 0, !dbg !48
  br i1 %c1, label %edge2, label %edge2, !dbg !48
edge2:
  store volatile i32 2013, ptr @io, !dbg !49
  br label %b1, !dbg !49
b1:
  ret void, !dbg !50
}
define void @f3(i32 %x) #3 !dbg !51 {
b0:
  store volatile i32 3, ptr @io, !dbg !52
  %v2 = load volatile i32, ptr @io, !dbg !53
  %c3 = icmp eq i32 %v2, 0, !dbg !53
  br i1 %c3, label %left4, label %right5, !dbg !53
left4:
  store volatile i32 3013, ptr @io, !dbg !54
  br label %join0, !dbg !54
right5:
  store volatile i32 3014, ptr @io, !dbg !55
  br label %join0, !dbg !55
join0:
  %phi1 = phi i32 [ 0, %left4 ], [ 1, %right5 ], !dbg !56
  notail call void @external0(i32 %phi1), !dbg !57
  notail call void @f3(i32 %phi1), !dbg !58
  notail call void @f4(i32 %phi1), !dbg !59
  %v6 = load volatile i32, ptr @io, !dbg !60
  %c7 = icmp eq i32 %v6, 1, !dbg !60
  br i1 %c7, label %edge8, label %edge9, !dbg !60
edge8:
  store volatile i32 3020, ptr @io, !dbg !61
  br label %b1, !dbg !61
edge9:
  store volatile i32 3021, ptr @io, !dbg !62
  br label %b3, !dbg !62
b1:
  tail call void @f5(i32 %x), !dbg !63
  %v10 = load volatile i32, ptr @io, !dbg !64
  %c11 = icmp eq i32 %v10, 1, !dbg !64
  br i1 %c11, label %edge12, label %edge13, !dbg !64
edge12:
  store volatile i32 3024, ptr @io, !dbg !65
  br label %b2, !dbg !65
edge13:
  store volatile i32 3025, ptr @io, !dbg !66
  br label %b3, !dbg !66
b2:
  store volatile i32 3026, ptr @io, !dbg !67
  br label %loop16, !dbg !67
loop16:
  %phi15 = phi i32 [ 0, %b2 ], [ %i18, %back17 ], !dbg !67
  call void @f5(i32 %phi15), !dbg !68
  call void @f5(i32 %phi15), !dbg !69
  %i18 = add i32 %phi15, 1, !dbg !70
  %c19 = icmp ult i32 %i18, 3, !dbg !70
  br i1 %c19, label %back17, label %join14, !dbg !70
back17:
  store volatile i32 3030, ptr @io, !dbg !71
  br label %loop16, !dbg !71
join14:
  store volatile i32 3031, ptr @io, !dbg !72
  br label %b3, !dbg !72
b3:
  ret void, !dbg !73
}
define void @f4(i32 %x) #4 !dbg !74 {
b0:
  store volatile i32 4, ptr @io, !dbg !75
  call void @f5(i32 %x), !dbg !76
  store volatile i32 4013, ptr @io, !dbg !77
  br label %b1, !dbg !77
b1:
  store i32 1, ptr @data, !dbg !78
  %v0 = load volatile i32, ptr @io, !dbg !79
  %c1 = icmp eq i32 %v0, 1, !dbg !79
  br i1 %c1, label %edge2, label %edge3, !dbg !79
edge2:
  store volatile i32 4016, ptr @io, !dbg !80
  br label %b7, !dbg !80
edge3:
  store volatile i32 4017, ptr @io, !dbg !81
  br label %b2, !dbg !81
b2:
  call void @llvm.donothing(), !dbg !82
  %v4 = load volatile i32, ptr @io, !dbg !83
  %c5 = icmp eq i32 %v4, 0, !dbg !83
  br i1 %c5, label %edge6, label %edge7, !dbg !83
edge6:
  store volatile i32 4020, ptr @io, !dbg !84
  br label %b5, !dbg !84
edge7:
  store volatile i32 4021, ptr @io, !dbg !85
  br label %b3, !dbg !85
b3:
  %v8 = load volatile i32, ptr @io, !dbg !86
  %c9 = icmp eq i32 %v8, 1, !dbg !86
  br i1 %c9, label %edge10, label %edge11, !dbg !86
edge10:
  store volatile i32 4023, ptr @io, !dbg !87
  br label %b7, !dbg !87
edge11:
  store volatile i32 4024, ptr @io, !dbg !88
  br label %b4, !dbg !88
b4:
  store volatile i32 11, ptr @io, !dbg !89
  store volatile i32 4026, ptr @io, !dbg !90
  br label %b5, !dbg !90
b5:
  call void @f5(i32 %x), !dbg !76
  %v12 = load volatile i32, ptr @io, !dbg !92
  %c13 = icmp eq i32 %v12, 1, !dbg !92
  br i1 %c13, label %edge14, label %edge15, !dbg !92
edge14:
  store volatile i32 4029, ptr @io, !dbg !93
  br label %b7, !dbg !93
edge15:
  store volatile i32 4030, ptr @io, !dbg !94
  br label %b6, !dbg !94
b6:
  call void @f5(i32 %x), !dbg !76
  %v16 = load volatile i32, ptr @io, !dbg !96
  %c17 = icmp eq i32 %v16, 1, !dbg !96
  br i1 %c17, label %edge18, label %edge19, !dbg !96
edge18:
  store volatile i32 4033, ptr @io, !dbg !97
  br label %b7, !dbg !97
edge19:
  store volatile i32 4034, ptr @io, !dbg !98
  br label %b1, !dbg !98
b7:
  ret void, !dbg !99
}
define linkonce_odr void @f5(i32 %x) #5 !dbg !100 {
b0:
  store volatile i32 5, ptr @io, !dbg !101
  store volatile i32 5012, ptr @io, !dbg !102
  br label %loop2, !dbg !102
loop2:
  %phi1 = phi i32 [ 0, %b0 ], [ %i4, %back3 ], !dbg !102
  call void @llvm.sideeffect(), !dbg !103
  call void @llvm.donothing(), !dbg !104
  %i4 = add i32 %phi1, 1, !dbg !105
  %c5 = icmp ult i32 %i4, 3, !dbg !105
  br i1 %c5, label %back3, label %join0, !dbg !105
back3:
  store volatile i32 5016, ptr @io, !dbg !106
  br label %loop2, !dbg !106
join0:
  %v6 = load volatile i32, ptr @io, !dbg !107
  %c7 = icmp eq i32 %v6, 1, !dbg !107
  br i1 %c7, label %edge8, label %edge9, !dbg !107
edge8:
  store volatile i32 5018, ptr @io, !dbg !108
  br label %b1, !dbg !108
edge9:
  store volatile i32 5019, ptr @io, !dbg !109
  br label %b2, !dbg !109
b1:
  call void @external0(i32 %x), !dbg !110
  %v10 = load volatile i32, ptr @io, !dbg !111
  %c11 = icmp eq i32 %v10, 1, !dbg !111
  br i1 %c11, label %edge12, label %edge13, !dbg !111
edge12:
  store volatile i32 5022, ptr @io, !dbg !112
  br label %b2, !dbg !112
edge13:
  store volatile i32 5023, ptr @io, !dbg !113
  br label %b1, !dbg !113
b2:
  ret void, !dbg !114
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
attributes #3 = { "use-sample-profile" }
attributes #4 = { "use-sample-profile" }
attributes #5 = { "use-sample-profile" }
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
!34 = distinct !DISubprogram(name: "f1", scope: !1, file: !1, line: 1010, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!35 = !DILocation(line: 1011, scope: !34)
!36 = !DILocation(line: 1012, scope: !34)
!37 = !DILocation(line: 1013, scope: !34)
!38 = !DILocation(line: 1014, scope: !34)
!39 = !DILocation(line: 1015, scope: !34)
!40 = !DILocation(line: 1016, scope: !34)
!41 = !DILocation(line: 1017, scope: !34)
!42 = !DILocation(line: 1018, scope: !34)
!43 = !DILocation(line: 1019, scope: !34)
!44 = !DILocation(line: 1020, scope: !34)
!45 = !DILocation(line: 1021, scope: !34)
!46 = distinct !DISubprogram(name: "f2", scope: !1, file: !1, line: 2010, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!47 = !DILocation(line: 2011, scope: !46)
!48 = !DILocation(line: 2012, scope: !46)
!49 = !DILocation(line: 2013, scope: !46)
!50 = !DILocation(line: 2014, scope: !46)
!51 = distinct !DISubprogram(name: "f3", scope: !1, file: !1, line: 3010, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!52 = !DILocation(line: 3011, scope: !51)
!53 = !DILocation(line: 3012, scope: !51)
!54 = !DILocation(line: 3013, scope: !51)
!55 = !DILocation(line: 3014, scope: !51)
!56 = !DILocation(line: 3015, scope: !51)
!57 = !DILocation(line: 3016, scope: !51)
!58 = !DILocation(line: 3017, scope: !51)
!59 = !DILocation(line: 3018, scope: !51)
!60 = !DILocation(line: 3019, scope: !51)
!61 = !DILocation(line: 3020, scope: !51)
!62 = !DILocation(line: 3021, scope: !51)
!63 = !DILocation(line: 3022, scope: !51)
!64 = !DILocation(line: 3023, scope: !51)
!65 = !DILocation(line: 3024, scope: !51)
!66 = !DILocation(line: 3025, scope: !51)
!67 = !DILocation(line: 3026, scope: !51)
!68 = !DILocation(line: 3027, scope: !51)
!69 = !DILocation(line: 3028, scope: !51)
!70 = !DILocation(line: 3029, scope: !51)
!71 = !DILocation(line: 3030, scope: !51)
!72 = !DILocation(line: 3031, scope: !51)
!73 = !DILocation(line: 3032, scope: !51)
!74 = distinct !DISubprogram(name: "f4", scope: !1, file: !1, line: 4010, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!75 = !DILocation(line: 4011, scope: !74)
!76 = !DILocation(line: 4012, scope: !74)
!77 = !DILocation(line: 4013, scope: !74)
!78 = !DILocation(line: 4014, scope: !74)
!79 = !DILocation(line: 4015, scope: !74)
!80 = !DILocation(line: 4016, scope: !74)
!81 = !DILocation(line: 4017, scope: !74)
!82 = !DILocation(line: 4018, scope: !74)
!83 = !DILocation(line: 4019, scope: !74)
!84 = !DILocation(line: 4020, scope: !74)
!85 = !DILocation(line: 4021, scope: !74)
!86 = !DILocation(line: 4022, scope: !74)
!87 = !DILocation(line: 4023, scope: !74)
!88 = !DILocation(line: 4024, scope: !74)
!89 = !DILocation(line: 4025, scope: !74)
!90 = !DILocation(line: 4026, scope: !74)
!91 = !DILocation(line: 4027, scope: !74)
!92 = !DILocation(line: 4028, scope: !74)
!93 = !DILocation(line: 4029, scope: !74)
!94 = !DILocation(line: 4030, scope: !74)
!95 = !DILocation(line: 4031, scope: !74)
!96 = !DILocation(line: 4032, scope: !74)
!97 = !DILocation(line: 4033, scope: !74)
!98 = !DILocation(line: 4034, scope: !74)
!99 = !DILocation(line: 4035, scope: !74)
!100 = distinct !DISubprogram(name: "f5", scope: !1, file: !1, line: 5010, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!101 = !DILocation(line: 5011, scope: !100)
!102 = !DILocation(line: 5012, scope: !100)
!103 = !DILocation(line: 5013, scope: !100)
!104 = !DILocation(line: 5014, scope: !100)
!105 = !DILocation(line: 5015, scope: !100)
!106 = !DILocation(line: 5016, scope: !100)
!107 = !DILocation(line: 5017, scope: !100)
!108 = !DILocation(line: 5018, scope: !100)
!109 = !DILocation(line: 5019, scope: !100)
!110 = !DILocation(line: 5020, scope: !100)
!111 = !DILocation(line: 5021, scope: !100)
!112 = !DILocation(line: 5022, scope: !100)
!113 = !DILocation(line: 5023, scope: !100)
!114 = !DILocation(line: 5024, scope: !100)

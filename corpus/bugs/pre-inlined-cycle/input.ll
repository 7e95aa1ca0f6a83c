target triple = "x86_64-unknown-linux-gnu"
@io = external global i32
@data = external global i32
@pointer = external global ptr
define void @f0(i32 %x) #0 !dbg !6 {
b0:
  store volatile i32 0, ptr @io, !dbg !7
  call void @f1(i32 %x), !dbg !8
  %v0 = load volatile i32, ptr @io, !dbg !9
  %c1 = icmp eq i32 %v0, 0, !dbg !9
  br i1 %c1, label %edge2, label %edge3, !prof !10, !dbg !9
edge2:
  store volatile i32 14, ptr @io, !dbg !11
  br label %b2, !dbg !11
edge3:
  store volatile i32 15, ptr @io, !dbg !12
  br label %b1, !dbg !12
b1:
  %v4 = load volatile i32, ptr @io, !dbg !13
  %c5 = icmp eq i32 %v4, 0, !dbg !13
  br i1 %c5, label %edge6, label %edge7, !dbg !13
edge6:
  store volatile i32 17, ptr @io, !dbg !14
  br label %b3, !dbg !14
edge7:
  store volatile i32 18, ptr @io, !dbg !15
  br label %b2, !dbg !15
b2:
  store volatile i32 19, ptr @io, !dbg !16
  br label %loop10, !dbg !16
loop10:
  %phi9 = phi i32 [ 0, %b2 ], [ %i12, %back11 ], !dbg !16
  call void @f1(i32 %phi9), !dbg !8
  call void @f2(i32 %phi9), !dbg !18
  store volatile i32 4, ptr @io, !dbg !19
  %i12 = add i32 %phi9, 1, !dbg !20
  %c13 = icmp ult i32 %i12, 3, !dbg !20
  br i1 %c13, label %back11, label %join8, !dbg !20
back11:
  store volatile i32 24, ptr @io, !dbg !21
  br label %loop10, !dbg !21
join8:
  store volatile i32 25, ptr @io, !dbg !22
  br label %b3, !dbg !22
b3:
  ret void, !dbg !23
}
define void @f1(i32 %x) #1 !dbg !24 {
b0:
  store volatile i32 1, ptr @io, !dbg !25
  %v2 = load volatile i32, ptr @io, !dbg !26
  %c3 = icmp eq i32 %v2, 0, !dbg !26
  br i1 %c3, label %left4, label %right5, !dbg !26
left4:
  store volatile i32 1013, ptr @io, !dbg !27
  br label %join0, !dbg !27
right5:
  store volatile i32 1014, ptr @io, !dbg !28
  br label %join0, !dbg !28
join0:
  %phi1 = phi i32 [ 0, %left4 ], [ 1, %right5 ], !dbg !29
  call void @external2(i32 %phi1), !dbg !30
  call void @external2(i32 %phi1), !dbg !31
  %c6 = icmp eq i32 %phi1, 0, !dbg !32
  br i1 %c6, label %then7, label %after8, !dbg !32
then7:
  store volatile i32 1018, ptr @io, !dbg !33
  br label %after8, !dbg !33
after8:
  store volatile i32 1019, ptr @io, !dbg !34
  br label %b1, !dbg !34
b1:
  store volatile i32 1020, ptr @io, !dbg !35
  br label %loop11, !dbg !35
loop11:
  %phi10 = phi i32 [ 0, %b1 ], [ %i13, %back12 ], !dbg !35
  store i32 0, ptr @data, !dbg !37
  call void @f3(i32 %phi10), !dbg !38
  call void @f3(i32 %phi10), !dbg !38
  %i13 = add i32 %phi10, 1, !dbg !40
  %c14 = icmp ult i32 %i13, 3, !dbg !40
  br i1 %c14, label %back12, label %join9, !dbg !40
back12:
  store volatile i32 1024, ptr @io, !dbg !41
  br label %loop11, !dbg !41
join9:
  %v15 = load volatile i32, ptr @io, !dbg !42
  switch i32 %v15, label %edge16 [
    i32 1, label %edge16
    i32 2, label %edge16
    i32 3, label %edge17
  ], !dbg !42
edge16:
  store volatile i32 1026, ptr @io, !dbg !43
  br label %b1, !dbg !43
edge17:
  store volatile i32 1027, ptr @io, !dbg !44
  br label %b2, !dbg !44
b2:
  ret void, !dbg !45
}
define void @f2(i32 %x) #2 !dbg !46 {
b0:
  store volatile i32 2, ptr @io, !dbg !47
  call void @external2(i32 %x), !dbg !48
  store volatile i32 2013, ptr @io, !dbg !49
  br label %b1, !dbg !49
b1:
  store volatile i32 2014, ptr @io, !dbg !50
  br label %loop2, !dbg !50
loop2:
  %phi1 = phi i32 [ 0, %b1 ], [ %i4, %back3 ], !dbg !50
  call void @f0(i32 %phi1), !dbg !51
  call void @f3(i32 %phi1), !dbg !52
  %i4 = add i32 %phi1, 1, !dbg !53
  %c5 = icmp ult i32 %i4, 3, !dbg !53
  br i1 %c5, label %back3, label %join0, !dbg !53
back3:
  store volatile i32 2018, ptr @io, !dbg !54
  br label %loop2, !dbg !54
join0:
  %v6 = load volatile i32, ptr @io, !dbg !55
  switch i32 %v6, label %edge7 [
    i32 1, label %edge8
    i32 2, label %edge9
  ], !prof !56, !dbg !55
edge7:
  store volatile i32 2020, ptr @io, !dbg !57
  br label %b6, !dbg !57
edge8:
  store volatile i32 2021, ptr @io, !dbg !58
  br label %b3, !dbg !58
edge9:
  store volatile i32 2022, ptr @io, !dbg !59
  br label %b2, !dbg !59
b2:
  %v10 = load volatile i32, ptr @io, !dbg !60
  switch i32 %v10, label %edge11 [
    i32 1, label %edge11
    i32 2, label %edge12
    i32 3, label %edge13
    i32 4, label %edge14
  ], !prof !61, !dbg !60
edge11:
  store volatile i32 2024, ptr @io, !dbg !62
  br label %b7, !dbg !62
edge12:
  store volatile i32 2025, ptr @io, !dbg !63
  br label %b3, !dbg !63
edge13:
  store volatile i32 2026, ptr @io, !dbg !64
  br label %b4, !dbg !64
edge14:
  store volatile i32 2027, ptr @io, !dbg !65
  br label %b6, !dbg !65
b3:
  %v17 = load volatile i32, ptr @io, !dbg !66
  %c18 = icmp eq i32 %v17, 0, !dbg !66
  br i1 %c18, label %left19, label %right20, !dbg !66
left19:
  store volatile i32 2029, ptr @io, !dbg !67
  br label %join15, !dbg !67
right20:
  store volatile i32 2030, ptr @io, !dbg !68
  br label %join15, !dbg !68
join15:
  %phi16 = phi i32 [ 0, %left19 ], [ 1, %right20 ], !dbg !69
  store volatile i32 6, ptr @io, !dbg !70
  call void @f0(i32 %phi16), !dbg !71
  call void @llvm.sideeffect(), !dbg !72
  store volatile i32 2035, ptr @io, !dbg !73
  br label %b4, !dbg !73
b4:
  %v23 = load volatile i32, ptr @io, !dbg !74
  %c24 = icmp eq i32 %v23, 0, !dbg !74
  br i1 %c24, label %left25, label %right26, !dbg !74
left25:
  store volatile i32 2037, ptr @io, !dbg !75
  br label %join21, !dbg !75
right26:
  store volatile i32 2038, ptr @io, !dbg !76
  br label %join21, !dbg !76
join21:
  %phi22 = phi i32 [ 0, %left25 ], [ 1, %right26 ], !dbg !77
  store volatile i32 11, ptr @io, !dbg !78
  call void @llvm.sideeffect(), !dbg !79
  store volatile i32 7, ptr @io, !dbg !80
  %c27 = icmp eq i32 %phi22, 0, !dbg !81
  br i1 %c27, label %then28, label %after29, !dbg !81
then28:
  store volatile i32 2044, ptr @io, !dbg !82
  br label %after29, !dbg !82
after29:
  store volatile i32 2045, ptr @io, !dbg !83
  br label %b5, !dbg !83
b5:
  call void @llvm.sideeffect(), !dbg !84
  call void @f0(i32 %x), !dbg !71
  store volatile i32 2048, ptr @io, !dbg !86
  br label %b6, !dbg !86
b6:
  call void @f0(i32 %x), !dbg !51
  %v30 = load volatile i32, ptr @io, !dbg !88
  %c31 = icmp eq i32 %v30, 0, !dbg !88
  br i1 %c31, label %edge32, label %edge33, !prof !89, !dbg !88
edge32:
  store volatile i32 2051, ptr @io, !dbg !90
  br label %b7, !dbg !90
edge33:
  store volatile i32 2052, ptr @io, !dbg !91
  br label %b1, !dbg !91
b7:
  ret void, !dbg !92
}
define void @f3(i32 %x) #3 !dbg !93 {
b0:
  store volatile i32 3, ptr @io, !dbg !94
  %v0 = load volatile i32, ptr @io, !dbg !95
  %c1 = icmp eq i32 %v0, 1, !dbg !95
  br i1 %c1, label %edge2, label %edge3, !dbg !95
edge2:
  store volatile i32 3013, ptr @io, !dbg !96
  br label %b1, !dbg !96
edge3:
  store volatile i32 3014, ptr @io, !dbg !97
  br label %b6, !dbg !97
b1:
  store volatile i32 3015, ptr @io, !dbg !98
  br label %loop6, !dbg !98
loop6:
  %phi5 = phi i32 [ 0, %b1 ], [ %i8, %back7 ], !dbg !98
  call void @external1(i32 %phi5), !dbg !99
  call void @external0(i32 %phi5), !dbg !100
  %i8 = add i32 %phi5, 1, !dbg !101
  %c9 = icmp ult i32 %i8, 3, !dbg !101
  br i1 %c9, label %back7, label %join4, !dbg !101
back7:
  store volatile i32 3019, ptr @io, !dbg !102
  br label %loop6, !dbg !102
join4:
  %v10 = load volatile i32, ptr @io, !dbg !103
  %c11 = icmp eq i32 %v10, 1, !dbg !103
  br i1 %c11, label %edge12, label %edge13, !prof !104, !dbg !103
edge12:
  store volatile i32 3021, ptr @io, !dbg !105
  br label %b2, !dbg !105
edge13:
  store volatile i32 3022, ptr @io, !dbg !106
  br label %b5, !dbg !106
b2:
  %v14 = load volatile i32, ptr @io, !dbg !107
  switch i32 %v14, label %edge15 [
    i32 1, label %edge16
    i32 2, label %edge16
    i32 3, label %edge17
    i32 4, label %edge16
  ], !dbg !107
edge15:
  store volatile i32 3024, ptr @io, !dbg !108
  br label %b3, !dbg !108
edge16:
  store volatile i32 3025, ptr @io, !dbg !109
  br label %b4, !dbg !109
edge17:
  store volatile i32 3026, ptr @io, !dbg !110
  br label %b5, !dbg !110
b3:
  %v20 = load volatile i32, ptr @io, !dbg !111
  %c21 = icmp eq i32 %v20, 0, !dbg !111
  br i1 %c21, label %left22, label %right23, !dbg !111
left22:
  store volatile i32 3028, ptr @io, !dbg !112
  br label %join18, !dbg !112
right23:
  store volatile i32 3029, ptr @io, !dbg !113
  br label %join18, !dbg !113
join18:
  %phi19 = phi i32 [ 0, %left22 ], [ 1, %right23 ], !dbg !114
  call void @llvm.donothing(), !dbg !115
  call void @external1(i32 %phi19), !dbg !116
  call void @f2(i32 %phi19), !dbg !117
  %c24 = icmp eq i32 %phi19, 0, !dbg !118
  br i1 %c24, label %then25, label %after26, !dbg !118
then25:
  store volatile i32 3035, ptr @io, !dbg !119
  br label %after26, !dbg !119
after26:
  %v27 = load volatile i32, ptr @io, !dbg !120
  switch i32 %v27, label %edge28 [
    i32 1, label %edge29
    i32 2, label %edge30
    i32 3, label %edge28
  ], !prof !121, !dbg !120
edge28:
  store volatile i32 3037, ptr @io, !dbg !122
  br label %b5, !dbg !122
edge29:
  store volatile i32 3038, ptr @io, !dbg !123
  br label %b6, !dbg !123
edge30:
  store volatile i32 3039, ptr @io, !dbg !124
  br label %b4, !dbg !124
b4:
  store volatile i32 3040, ptr @io, !dbg !125
  br label %b5, !dbg !125
b5:
  call void @external1(i32 %x), !dbg !116
  %v31 = load volatile i32, ptr @io, !dbg !127
  switch i32 %v31, label %edge32 [
    i32 1, label %edge32
    i32 2, label %edge33
    i32 3, label %edge32
    i32 4, label %edge32
  ], !prof !128, !dbg !127
edge32:
  store volatile i32 3043, ptr @io, !dbg !129
  br label %b7, !dbg !129
edge33:
  store volatile i32 3044, ptr @io, !dbg !130
  br label %b6, !dbg !130
b6:
  call void @external1(i32 %x), !dbg !116
  %v34 = load volatile i32, ptr @io, !dbg !132
  %c35 = icmp eq i32 %v34, 0, !dbg !132
  br i1 %c35, label %edge36, label %edge37, !prof !133, !dbg !132
edge36:
  store volatile i32 3047, ptr @io, !dbg !134
  br label %b1, !dbg !134
edge37:
  store volatile i32 3048, ptr @io, !dbg !135
  br label %b7, !dbg !135
b7:
  ret void, !dbg !136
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
!10 = !{!"branch_weights", i32 71, i32 30}
!11 = !DILocation(line: 14, scope: !6)
!12 = !DILocation(line: 15, scope: !6)
!13 = !DILocation(line: 16, scope: !6)
!14 = !DILocation(line: 17, scope: !6)
!15 = !DILocation(line: 18, scope: !6)
!16 = !DILocation(line: 19, scope: !6)
!17 = !DILocation(line: 20, scope: !6)
!18 = !DILocation(line: 21, scope: !6)
!19 = !DILocation(line: 22, scope: !6)
!20 = !DILocation(line: 23, scope: !6)
!21 = !DILocation(line: 24, scope: !6)
!22 = !DILocation(line: 25, scope: !6)
!23 = !DILocation(line: 26, scope: !6)
!24 = distinct !DISubprogram(name: "f1", scope: !1, file: !1, line: 1010, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!25 = !DILocation(line: 1011, scope: !24)
!26 = !DILocation(line: 1012, scope: !24)
!27 = !DILocation(line: 1013, scope: !24)
!28 = !DILocation(line: 1014, scope: !24)
!29 = !DILocation(line: 1015, scope: !24)
!30 = !DILocation(line: 1015, scope: !24)
!31 = !DILocation(line: 1016, scope: !24)
!32 = !DILocation(line: 1017, scope: !24)
!33 = !DILocation(line: 1018, scope: !24)
!34 = !DILocation(line: 1019, scope: !24)
!35 = !DILocation(line: 1020, scope: !24)
!36 = !DILexicalBlockFile(scope: !24, file: !1, discriminator: 41)
!37 = !DILocation(line: 1021, scope: !36)
!38 = !DILocation(line: 1022, scope: !24)
!39 = !DILocation(line: 0, scope: !24)
!40 = !DILocation(line: 1023, scope: !24)
!41 = !DILocation(line: 1024, scope: !24)
!42 = !DILocation(line: 1025, scope: !24)
!43 = !DILocation(line: 1026, scope: !24)
!44 = !DILocation(line: 1027, scope: !24)
!45 = !DILocation(line: 1028, scope: !24)
!46 = distinct !DISubprogram(name: "f2", scope: !1, file: !1, line: 2010, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!47 = !DILocation(line: 2011, scope: !46)
!48 = !DILocation(line: 2012, scope: !46)
!49 = !DILocation(line: 2013, scope: !46)
!50 = !DILocation(line: 2014, scope: !46)
!51 = !DILocation(line: 2015, scope: !46)
!52 = !DILocation(line: 2016, scope: !46)
!53 = !DILocation(line: 2017, scope: !46)
!54 = !DILocation(line: 2018, scope: !46)
!55 = !DILocation(line: 2019, scope: !46)
!56 = !{!"branch_weights", i32 94, i32 7, i32 7}
!57 = !DILocation(line: 2020, scope: !46)
!58 = !DILocation(line: 2021, scope: !46)
!59 = !DILocation(line: 2022, scope: !46)
!60 = !DILocation(line: 2023, scope: !46)
!61 = !{!"branch_weights", i32 12, i32 89, i32 89, i32 89, i32 89}
!62 = !DILocation(line: 2024, scope: !46)
!63 = !DILocation(line: 2025, scope: !46)
!64 = !DILocation(line: 2026, scope: !46)
!65 = !DILocation(line: 2027, scope: !46)
!66 = !DILocation(line: 2028, scope: !46)
!67 = !DILocation(line: 2029, scope: !46)
!68 = !DILocation(line: 2030, scope: !46)
!69 = !DILocation(line: 2031, scope: !46)
!70 = !DILocation(line: 2032, scope: !46)
!71 = !DILocation(line: 2033, scope: !46)
!72 = !DILocation(line: 2034, scope: !46)
!73 = !DILocation(line: 2035, scope: !46)
!74 = !DILocation(line: 2036, scope: !46)
!75 = !DILocation(line: 2037, scope: !46)
!76 = !DILocation(line: 2038, scope: !46)
!77 = !DILocation(line: 2039, scope: !46)
!78 = !DILocation(line: 2040, scope: !46)
!79 = !DILocation(line: 2041, scope: !46)
!80 = !DILocation(line: 2042, scope: !46)
!81 = !DILocation(line: 2043, scope: !46)
!82 = !DILocation(line: 2044, scope: !46)
!83 = !DILocation(line: 2045, scope: !46)
!84 = !DILocation(line: 2046, scope: !46)
!85 = !DILocation(line: 2047, scope: !46)
!86 = !DILocation(line: 2048, scope: !46)
!87 = !DILocation(line: 2049, scope: !46)
!88 = !DILocation(line: 2050, scope: !46)
!89 = !{!"branch_weights", i32 64, i32 37}
!90 = !DILocation(line: 2051, scope: !46)
!91 = !DILocation(line: 2052, scope: !46)
!92 = !DILocation(line: 2053, scope: !46)
!93 = distinct !DISubprogram(name: "f3", scope: !1, file: !1, line: 3010, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!94 = !DILocation(line: 3011, scope: !93)
!95 = !DILocation(line: 3012, scope: !93)
!96 = !DILocation(line: 3013, scope: !93)
!97 = !DILocation(line: 3014, scope: !93)
!98 = !DILocation(line: 3015, scope: !93)
!99 = !DILocation(line: 3016, scope: !93)
!100 = !DILocation(line: 3017, scope: !93)
!101 = !DILocation(line: 3018, scope: !93)
!102 = !DILocation(line: 3019, scope: !93)
!103 = !DILocation(line: 3020, scope: !93)
!104 = !{!"branch_weights", i32 57, i32 44}
!105 = !DILocation(line: 3021, scope: !93)
!106 = !DILocation(line: 3022, scope: !93)
!107 = !DILocation(line: 3023, scope: !93)
!108 = !DILocation(line: 3024, scope: !93)
!109 = !DILocation(line: 3025, scope: !93)
!110 = !DILocation(line: 3026, scope: !93)
!111 = !DILocation(line: 3027, scope: !93)
!112 = !DILocation(line: 3028, scope: !93)
!113 = !DILocation(line: 3029, scope: !93)
!114 = !DILocation(line: 3030, scope: !93)
!115 = !DILocation(line: 3031, scope: !93)
!116 = !DILocation(line: 3032, scope: !93)
!117 = !DILocation(line: 3033, scope: !93)
!118 = !DILocation(line: 3034, scope: !93)
!119 = !DILocation(line: 3035, scope: !93)
!120 = !DILocation(line: 3036, scope: !93)
!121 = !{!"branch_weights", i32 13, i32 88, i32 88, i32 88}
!122 = !DILocation(line: 3037, scope: !93)
!123 = !DILocation(line: 3038, scope: !93)
!124 = !DILocation(line: 3039, scope: !93)
!125 = !DILocation(line: 3040, scope: !93)
!126 = !DILocation(line: 3041, scope: !93)
!127 = !DILocation(line: 3042, scope: !93)
!128 = !{!"branch_weights", i32 31, i32 70, i32 70, i32 70, i32 70}
!129 = !DILocation(line: 3043, scope: !93)
!130 = !DILocation(line: 3044, scope: !93)
!131 = !DILocation(line: 3045, scope: !93)
!132 = !DILocation(line: 3046, scope: !93)
!133 = !{!"branch_weights", i32 73, i32 28}
!134 = !DILocation(line: 3047, scope: !93)
!135 = !DILocation(line: 3048, scope: !93)
!136 = !DILocation(line: 3049, scope: !93)

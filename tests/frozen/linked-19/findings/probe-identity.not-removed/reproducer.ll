; REQUIRES: x86-registered-target
; RUN: rm -rf "%t" && split-file "%s" "%t" && cd "%t"
; RUN: llvm-profdata merge --sample --extbinary input.prof -o encoded.prof
; RUN: opt -S -passes=sample-profile -sample-profile-file=encoded.prof -report-profile-staleness -persist-profile-staleness -sample-profile-cold-inline-threshold=3000 -disable-ra-fsprofile-loader=true -sample-profile-remove-probe -no-discriminators input.ll -o output.ll
; RUN: FileCheck checks.txt --input-file=output.ll
; END.

; probe-identity/not-removed
; the module, after the loader has removed its probes
;   expected: none of them
;   actual:   0 block probes, 14 call probes and 3 descriptors

;--- checks.txt
CHECK-NOT: {{call void @llvm.pseudoprobe|llvm.pseudo_probe_desc|discriminator: 387973151}}

;--- input.ll
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
@io = external global i32
@data = external global i32
@pointer = external global ptr

define void @f0(i32 %x) #0 !dbg !7 {
b0:
  call void @llvm.pseudoprobe(i64 2413157320367728842, i64 1, i32 0, i64 -1), !dbg !10
  store volatile i32 0, ptr @io, align 4, !dbg !10
  %v2 = load volatile i32, ptr @io, align 4, !dbg !11
  %c3 = icmp eq i32 %v2, 0, !dbg !11
  br i1 %c3, label %left4, label %right5, !dbg !11

left4:
  call void @llvm.pseudoprobe(i64 2413157320367728842, i64 2, i32 0, i64 -1), !dbg !12
  %p6 = load volatile ptr, ptr @pointer, align 8, !dbg !12
  call void %p6(i32 %x), !dbg !13
  %p7 = load volatile ptr, ptr @pointer, align 8, !dbg !15
  notail call void %p7(i32 %x), !dbg !16
  call void @external1(i32 14), !dbg !18
  br label %join0, !dbg !20

right5:
  call void @llvm.pseudoprobe(i64 2413157320367728842, i64 6, i32 0, i64 -1), !dbg !21
  %p8 = load volatile ptr, ptr @pointer, align 8, !dbg !21
  call void %p8(i32 %x), !dbg !22
  %p9 = load volatile ptr, ptr @pointer, align 8, !dbg !15
  notail call void %p9(i32 %x), !dbg !24
  call void @external2(i32 16), !dbg !26
  br label %join0, !dbg !28

join0:
  call void @llvm.pseudoprobe(i64 2413157320367728842, i64 10, i32 0, i64 -1), !dbg !29
  %v10 = load volatile i32, ptr @io, align 4, !dbg !29
  %c11 = icmp eq i32 %v10, 1, !dbg !29
  br i1 %c11, label %edge12, label %edge12, !dbg !29, !prof !30

edge12:
  call void @llvm.pseudoprobe(i64 2413157320367728842, i64 11, i32 0, i64 -1), !dbg !31
  store volatile i32 18, ptr @io, align 4, !dbg !31
  br label %b1, !dbg !31

b1:
  call void @llvm.pseudoprobe(i64 2413157320367728842, i64 12, i32 0, i64 -1), !dbg !32
  ret void, !dbg !32
}

define void @f1(i32 %x) #0 !dbg !33 {
b0:
  call void @llvm.pseudoprobe(i64 2072045998141807037, i64 1, i32 0, i64 -1), !dbg !34
  store volatile i32 1, ptr @io, align 4, !dbg !34
  %p0 = load volatile ptr, ptr @pointer, align 8, !dbg !35
  tail call void %p0(i32 %x), !dbg !36
  %v1 = load volatile i32, ptr @io, align 4, !dbg !38
  %c2 = icmp eq i32 %v1, 0, !dbg !38
  br i1 %c2, label %edge3, label %edge4, !dbg !38, !prof !39

edge3:
  call void @llvm.pseudoprobe(i64 2072045998141807037, i64 3, i32 0, i64 -1), !dbg !40
  store volatile i32 1013, ptr @io, align 4, !dbg !40
  br label %b1, !dbg !40

edge4:
  call void @llvm.pseudoprobe(i64 2072045998141807037, i64 4, i32 0, i64 -1), !dbg !41
  store volatile i32 1014, ptr @io, align 4, !dbg !41
  br label %b3, !dbg !41

b1:
  call void @llvm.pseudoprobe(i64 2072045998141807037, i64 5, i32 0, i64 -1), !dbg !41
  store volatile i32 6, ptr @io, align 4, !dbg !41
  %v5 = and i32 %x, 7, !dbg !42
  %c6 = icmp eq i32 %v5, 1, !dbg !42
  br i1 %c6, label %edge7, label %edge8, !dbg !42

edge7:
  call void @llvm.pseudoprobe(i64 2072045998141807037, i64 6, i32 0, i64 -1), !dbg !43
  store volatile i32 1016, ptr @io, align 4, !dbg !43
  br label %b3, !dbg !43

edge8:
  call void @llvm.pseudoprobe(i64 2072045998141807037, i64 7, i32 0, i64 -1), !dbg !44
  store volatile i32 1017, ptr @io, align 4, !dbg !44
  br label %b2, !dbg !44

b2:
  call void @llvm.pseudoprobe(i64 2072045998141807037, i64 8, i32 0, i64 -1), !dbg !45
  store volatile i32 1018, ptr @io, align 4, !dbg !45
  br label %loop11, !dbg !45

loop11:
  %phi10 = phi i32 [ 0, %b2 ], [ %i13, %back12 ], !dbg !45
  call void @llvm.pseudoprobe(i64 2072045998141807037, i64 9, i32 0, i64 -1), !dbg !35
  %p15 = load volatile ptr, ptr @pointer, align 8, !dbg !35
  notail call void %p15(i32 %phi10), !dbg !46
  call void @f2(i32 %phi10), !dbg !48
  %i13 = add i32 %phi10, 1, !dbg !50
  %c14 = icmp ult i32 %i13, 3, !dbg !50
  br i1 %c14, label %back12, label %join9, !dbg !50

back12:
  call void @llvm.pseudoprobe(i64 2072045998141807037, i64 12, i32 0, i64 -1), !dbg !51
  store volatile i32 1020, ptr @io, align 4, !dbg !51
  br label %loop11, !dbg !51

join9:
  call void @llvm.pseudoprobe(i64 2072045998141807037, i64 13, i32 0, i64 -1), !dbg !52
  %v16 = load volatile i32, ptr @io, align 4, !dbg !52
  %c17 = icmp eq i32 %v16, 1, !dbg !52
  br i1 %c17, label %edge18, label %edge19, !dbg !52

edge18:
  call void @llvm.pseudoprobe(i64 2072045998141807037, i64 14, i32 0, i64 -1), !dbg !53
  store volatile i32 1022, ptr @io, align 4, !dbg !53
  br label %b3, !dbg !53

edge19:
  call void @llvm.pseudoprobe(i64 2072045998141807037, i64 15, i32 0, i64 -1), !dbg !54
  store volatile i32 1023, ptr @io, align 4, !dbg !54
  br label %b4, !dbg !54

b3:
  call void @llvm.pseudoprobe(i64 2072045998141807037, i64 16, i32 0, i64 -1), !dbg !55
  %p20 = load volatile ptr, ptr @pointer, align 8, !dbg !55
  call void %p20(i32 %x), !dbg !56
  %v21 = load volatile i32, ptr @io, align 4, !dbg !58
  %c22 = icmp eq i32 %v21, 1, !dbg !58
  br i1 %c22, label %edge23, label %edge24, !dbg !58

edge23:
  call void @llvm.pseudoprobe(i64 2072045998141807037, i64 18, i32 0, i64 -1), !dbg !59
  store volatile i32 1026, ptr @io, align 4, !dbg !59
  br label %b1, !dbg !59

edge24:
  call void @llvm.pseudoprobe(i64 2072045998141807037, i64 19, i32 0, i64 -1), !dbg !60
  store volatile i32 1027, ptr @io, align 4, !dbg !60
  br label %b4, !dbg !60

b4:
  call void @llvm.pseudoprobe(i64 2072045998141807037, i64 20, i32 0, i64 -1), !dbg !61
  ret void, !dbg !61
}

define void @f2(i32 %x) #0 !dbg !62 {
b0:
  call void @llvm.pseudoprobe(i64 8471399308421654326, i64 1, i32 0, i64 -1), !dbg !63
  store volatile i32 2, ptr @io, align 4, !dbg !63
  notail call void @external1(i32 %x), !dbg !64
  %v0 = load volatile i32, ptr @io, align 4, !dbg !66
  %c1 = icmp eq i32 %v0, 1, !dbg !66
  br i1 %c1, label %edge2, label %edge3, !dbg !66

edge2:
  call void @llvm.pseudoprobe(i64 8471399308421654326, i64 3, i32 0, i64 -1), !dbg !67
  store volatile i32 2014, ptr @io, align 4, !dbg !67
  br label %b1, !dbg !67

edge3:
  call void @llvm.pseudoprobe(i64 8471399308421654326, i64 4, i32 0, i64 -1), !dbg !68
  store volatile i32 2015, ptr @io, align 4, !dbg !68
  br label %b3, !dbg !68

b1:
  call void @llvm.pseudoprobe(i64 8471399308421654326, i64 5, i32 0, i64 -1), !dbg !68
  notail call void @external0(i32 %x), !dbg !69
  store i32 0, ptr @data, align 4, !dbg !68
  %v4 = load volatile i32, ptr @io, align 4, !dbg !71
  %c5 = icmp eq i32 %v4, 1, !dbg !71
  br i1 %c5, label %edge6, label %edge7, !dbg !71

edge6:
  call void @llvm.pseudoprobe(i64 8471399308421654326, i64 7, i32 0, i64 -1), !dbg !72
  store volatile i32 2017, ptr @io, align 4, !dbg !72
  br label %b3, !dbg !72

edge7:
  call void @llvm.pseudoprobe(i64 8471399308421654326, i64 8, i32 0, i64 -1), !dbg !73
  store volatile i32 2018, ptr @io, align 4, !dbg !73
  br label %b2, !dbg !73

b2:
  call void @llvm.pseudoprobe(i64 8471399308421654326, i64 9, i32 0, i64 -1), !dbg !74
  store volatile i32 2019, ptr @io, align 4, !dbg !74
  br label %loop10, !dbg !74

loop10:
  %phi9 = phi i32 [ 0, %b2 ], [ %i12, %back11 ], !dbg !74
  call void @llvm.pseudoprobe(i64 8471399308421654326, i64 10, i32 0, i64 -1), !dbg !73
  %p14 = load volatile ptr, ptr @pointer, align 8, !dbg !73
  call void %p14(i32 %phi9), !dbg !75
  %p15 = load volatile ptr, ptr @pointer, align 8, !dbg !77
  notail call void %p15(i32 %phi9), !dbg !78
  %i12 = add i32 %phi9, 1, !dbg !80
  %c13 = icmp ult i32 %i12, 3, !dbg !80
  br i1 %c13, label %back11, label %join8, !dbg !80

back11:
  call void @llvm.pseudoprobe(i64 8471399308421654326, i64 13, i32 0, i64 -1), !dbg !81
  store volatile i32 2021, ptr @io, align 4, !dbg !81
  br label %loop10, !dbg !81

join8:
  call void @llvm.pseudoprobe(i64 8471399308421654326, i64 14, i32 0, i64 -1), !dbg !82
  %v16 = load volatile i32, ptr @io, align 4, !dbg !82
  switch i32 %v16, label %edge17 [
    i32 1, label %edge18
    i32 2, label %edge18
    i32 3, label %edge18
  ], !dbg !82

edge17:
  call void @llvm.pseudoprobe(i64 8471399308421654326, i64 15, i32 0, i64 -1), !dbg !83
  store volatile i32 2023, ptr @io, align 4, !dbg !83
  br label %b3, !dbg !83

edge18:
  call void @llvm.pseudoprobe(i64 8471399308421654326, i64 16, i32 0, i64 -1), !dbg !84
  store volatile i32 2024, ptr @io, align 4, !dbg !84
  br label %b1, !dbg !84

b3:
  call void @llvm.pseudoprobe(i64 8471399308421654326, i64 17, i32 0, i64 -1), !dbg !85
  ret void, !dbg !85
}

declare void @external0(i32)
declare void @external1(i32)
declare void @external2(i32)
declare i32 @__gxx_personality_v0(...)
declare void @llvm.donothing()
declare void @llvm.sideeffect()
declare void @llvm.pseudoprobe(i64, i64, i32, i64)
attributes #0 = { "use-sample-profile" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}
!llvm.pseudo_probe_desc = !{!4, !5, !6}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, isOptimized: false, runtimeVersion: 0, emissionKind: LineTablesOnly, debugInfoForProfiling: true)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{i32 2, !"Dwarf Version", i32 4}
!4 = !{i64 2413157320367728842, i64 1688970275667342, !"f0"}
!5 = !{i64 2072045998141807037, i64 1126247232630402, !"f1"}
!6 = !{i64 8471399308421654326, i64 1126209846527457, !"f2"}
!7 = distinct !DISubprogram(name: "f0", scope: !1, file: !1, line: 10, type: !8, spFlags: DISPFlagDefinition, unit: !0)
!8 = !DISubroutineType(types: !9)
!9 = !{}
!10 = !DILocation(line: 11, scope: !7)
!11 = !DILocation(line: 12, scope: !7)
!12 = !DILocation(line: 13, scope: !7)
!13 = !DILocation(line: 13, scope: !14)
!14 = !DILexicalBlockFile(scope: !7, file: !1, discriminator: 387973151)
!15 = !DILocation(line: 0, scope: !7)
!16 = !DILocation(line: 0, scope: !17)
!17 = !DILexicalBlockFile(scope: !7, file: !1, discriminator: 387973159)
!18 = !DILocation(line: 14, scope: !19)
!19 = !DILexicalBlockFile(scope: !7, file: !1, discriminator: 455082031)
!20 = !DILocation(line: 14, scope: !7)
!21 = !DILocation(line: 15, scope: !7)
!22 = !DILocation(line: 15, scope: !23)
!23 = !DILexicalBlockFile(scope: !7, file: !1, discriminator: 387973183)
!24 = !DILocation(line: 0, scope: !25)
!25 = !DILexicalBlockFile(scope: !7, file: !1, discriminator: 387973191)
!26 = !DILocation(line: 16, scope: !27)
!27 = !DILexicalBlockFile(scope: !7, file: !1, discriminator: 455082063)
!28 = !DILocation(line: 16, scope: !7)
!29 = !DILocation(line: 17, scope: !7)
!30 = !{!"branch_weights", i32 45, i32 56}
!31 = !DILocation(line: 18, scope: !7)
!32 = !DILocation(line: 19, scope: !7)
!33 = distinct !DISubprogram(name: "f1", scope: !1, file: !1, line: 1010, type: !8, spFlags: DISPFlagDefinition, unit: !0)
!34 = !DILocation(line: 1011, scope: !33)
!35 = !DILocation(line: 0, scope: !33)
!36 = !DILocation(line: 0, scope: !37)
!37 = !DILexicalBlockFile(scope: !33, file: !1, discriminator: 387973143)
!38 = !DILocation(line: 1012, scope: !33)
!39 = !{!"branch_weights", i32 55, i32 46}
!40 = !DILocation(line: 1013, scope: !33)
!41 = !DILocation(line: 1014, scope: !33)
!42 = !DILocation(line: 1015, scope: !33)
!43 = !DILocation(line: 1016, scope: !33)
!44 = !DILocation(line: 1017, scope: !33)
!45 = !DILocation(line: 1018, scope: !33)
!46 = !DILocation(line: 0, scope: !47)
!47 = !DILexicalBlockFile(scope: !33, file: !1, discriminator: 387973207)
!48 = !DILocation(line: 0, scope: !49)
!49 = !DILexicalBlockFile(scope: !33, file: !1, discriminator: 455082079)
!50 = !DILocation(line: 1019, scope: !33)
!51 = !DILocation(line: 1020, scope: !33)
!52 = !DILocation(line: 1021, scope: !33)
!53 = !DILocation(line: 1022, scope: !33)
!54 = !DILocation(line: 1023, scope: !33)
!55 = !DILocation(line: 1024, scope: !33)
!56 = !DILocation(line: 1024, scope: !57)
!57 = !DILexicalBlockFile(scope: !33, file: !1, discriminator: 387973263)
!58 = !DILocation(line: 1025, scope: !33)
!59 = !DILocation(line: 1026, scope: !33)
!60 = !DILocation(line: 1027, scope: !33)
!61 = !DILocation(line: 1028, scope: !33)
!62 = distinct !DISubprogram(name: "f2", scope: !1, file: !1, line: 2010, type: !8, spFlags: DISPFlagDefinition, unit: !0)
!63 = !DILocation(line: 2011, scope: !62)
!64 = !DILocation(line: 2012, scope: !65)
!65 = !DILexicalBlockFile(scope: !62, file: !1, discriminator: 455082007)
!66 = !DILocation(line: 2013, scope: !62)
!67 = !DILocation(line: 2014, scope: !62)
!68 = !DILocation(line: 2015, scope: !62)
!69 = !DILocation(line: 2015, scope: !70)
!70 = !DILexicalBlockFile(scope: !62, file: !1, discriminator: 455082039)
!71 = !DILocation(line: 2016, scope: !62)
!72 = !DILocation(line: 2017, scope: !62)
!73 = !DILocation(line: 2018, scope: !62)
!74 = !DILocation(line: 2019, scope: !62)
!75 = !DILocation(line: 2018, scope: !76)
!76 = !DILexicalBlockFile(scope: !62, file: !1, discriminator: 387973215)
!77 = !DILocation(line: 0, scope: !62)
!78 = !DILocation(line: 0, scope: !79)
!79 = !DILexicalBlockFile(scope: !62, file: !1, discriminator: 387973223)
!80 = !DILocation(line: 2020, scope: !62)
!81 = !DILocation(line: 2021, scope: !62)
!82 = !DILocation(line: 2022, scope: !62)
!83 = !DILocation(line: 2023, scope: !62)
!84 = !DILocation(line: 2024, scope: !62)
!85 = !DILocation(line: 2025, scope: !62)

;--- input.prof
f0:194:19
 1: 19
 2: 9
 3: 9 f1:1 f2:8
 4: 9 f1:1 f2:8
 5: 9 external1:9
 6: 10
 7: 6 f1:6
 8: 6 f2:6
 9: 10 external2:10
 10: 19
 11: 19
 12: 19
 7: f2:34
  1: 4
  2: 4 external1:4
  3: 3
  4: 1
  5: 4
  6: 4 external0:4
  7: 3
  8: 1
  9: 1
  10: 1
  11: 1 external0:1
  12: 1 external0:1
  13: 0
  14: 1
  15: 0
  16: 1
  17: 4
  !CFGChecksum: 1126209846527457
 8: f2:16
  1: 4
  2: 4 external1:4
  3: 0
  4: 4
  5: 0
  6: 0
  7: 0
  8: 0
  9: 0
  10: 0
  11: 0
  12: 0
  13: 0
  14: 0
  15: 0
  16: 0
  17: 4
  !CFGChecksum: 1126209846527457
 !CFGChecksum: 1688970275667342
f1:7600:715
 1: 715
 2: 715 f2:715
 3: 205
 4: 510
 5: 344
 6: 79
 7: 265
 8: 265
 9: 331
 10: 329 f2:329
 11: 331 f2:331
 12: 66
 13: 265
 14: 130
 15: 135
 16: 719
 17: 719 f0:1 f1:2 f2:716
 18: 139
 19: 580
 20: 715
 10: f1:43
  1: 2
  2: 2 f2:2
  3: 1
  4: 1
  5: 3
  6: 1
  7: 2
  8: 2
  9: 4
  10: 4 f2:4
  11: 4 f2:4
  12: 2
  13: 2
  14: 1
  15: 1
  16: 3
  17: 3 f1:3
  18: 2
  19: 1
  20: 2
  !CFGChecksum: 1126247232630402
 !CFGChecksum: 1126247232630402
f2:31902:2779
 1: 2779
 2: 2779 external1:2779
 3: 1889
 4: 890
 5: 2680
 6: 2680 external0:2680
 7: 1485
 8: 1195
 9: 1195
 10: 2589
 11: 2589 external0:2564 f0:3 f1:1 f2:21
 12: 2589 external0:2267 f0:9 f1:6 f2:307
 13: 1394
 14: 1195
 15: 404
 16: 791
 17: 2779
 !CFGChecksum: 1126209846527457

; ModuleID = 'input.ll'
source_filename = "input.ll"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@io = external global i32
@data = external global i32
@pointer = external global ptr

define void @f0(i32 %x) #0 !dbg !9 {
b0:
  call void @llvm.pseudoprobe(i64 2413157320367728842, i64 1, i32 0, i64 -1), !dbg !12
  store volatile i32 0, ptr @io, align 4, !dbg !12
  %v2 = load volatile i32, ptr @io, align 4, !dbg !13
  %c3 = icmp eq i32 %v2, 0, !dbg !13
  br i1 %c3, label %left4, label %right5, !dbg !13

left4:                                            ; preds = %b0
  call void @llvm.pseudoprobe(i64 2413157320367728842, i64 2, i32 0, i64 -1), !dbg !14
  store volatile i32 13, ptr @io, align 4, !dbg !14
  br label %join0, !dbg !14

right5:                                           ; preds = %b0
  call void @llvm.pseudoprobe(i64 2413157320367728842, i64 3, i32 0, i64 -1), !dbg !15
  store volatile i32 14, ptr @io, align 4, !dbg !15
  br label %join0, !dbg !15

join0:                                            ; preds = %right5, %left4
  %phi1 = phi i32 [ 0, %left4 ], [ 1, %right5 ], !dbg !16
  call void @llvm.pseudoprobe(i64 2413157320367728842, i64 4, i32 0, i64 -1), !dbg !17
  call void @f1.specialized.1(i32 %phi1), !dbg !18
  %c6 = icmp eq i32 %phi1, 0, !dbg !20
  br i1 %c6, label %then7, label %after8, !dbg !20

then7:                                            ; preds = %join0
  call void @llvm.pseudoprobe(i64 2413157320367728842, i64 6, i32 0, i64 -1), !dbg !21
  store volatile i32 18, ptr @io, align 4, !dbg !21
  br label %after8, !dbg !21

after8:                                           ; preds = %then7, %join0
  call void @llvm.pseudoprobe(i64 2413157320367728842, i64 7, i32 0, i64 -1), !dbg !22
  store volatile i32 19, ptr @io, align 4, !dbg !22
  br label %b1, !dbg !22

b1:                                               ; preds = %b3, %after8
  call void @llvm.pseudoprobe(i64 2413157320367728842, i64 8, i32 0, i64 -1), !dbg !23
  store volatile i32 20, ptr @io, align 4, !dbg !23
  br label %b2, !dbg !23

b2:                                               ; preds = %edge12, %b1
  call void @llvm.pseudoprobe(i64 2413157320367728842, i64 9, i32 0, i64 -1), !dbg !24
  %v9 = load volatile i32, ptr @io, align 4, !dbg !24
  %c10 = icmp eq i32 %v9, 0, !dbg !24
  br i1 %c10, label %edge11, label %edge12, !dbg !24

edge11:                                           ; preds = %b2
  call void @llvm.pseudoprobe(i64 2413157320367728842, i64 10, i32 0, i64 -1), !dbg !25
  store volatile i32 22, ptr @io, align 4, !dbg !25
  br label %b3, !dbg !25

edge12:                                           ; preds = %b2
  call void @llvm.pseudoprobe(i64 2413157320367728842, i64 11, i32 0, i64 -1), !dbg !26
  store volatile i32 23, ptr @io, align 4, !dbg !26
  br label %b2, !dbg !26

b3:                                               ; preds = %edge11
  call void @llvm.pseudoprobe(i64 2413157320367728842, i64 12, i32 0, i64 -1), !dbg !27
  %v13 = load volatile i32, ptr @io, align 4, !dbg !27
  %c14 = icmp eq i32 %v13, 0, !dbg !27
  br i1 %c14, label %b1, label %b4, !dbg !27

b4:                                               ; preds = %b3
  call void @llvm.pseudoprobe(i64 2413157320367728842, i64 13, i32 0, i64 -1), !dbg !28
  ret void, !dbg !28
}

define void @f1.specialized.1(i32 %x) #1 personality ptr @__gxx_personality_v0 !dbg !29 {
b0:
  call void @llvm.pseudoprobe(i64 2072045998141807037, i64 1, i32 0, i64 -1), !dbg !30
  store volatile i32 1, ptr @io, align 4, !dbg !30
  call void @external0(i32 %x), !dbg !31
  %v0 = load volatile i32, ptr @io, align 4, !dbg !33
  %c1 = icmp eq i32 %v0, 0, !dbg !33
  br i1 %c1, label %edge2, label %edge3, !dbg !33

edge2:                                            ; preds = %b0
  call void @llvm.pseudoprobe(i64 2072045998141807037, i64 3, i32 0, i64 -1), !dbg !34
  store volatile i32 1014, ptr @io, align 4, !dbg !34
  br label %b1, !dbg !34

edge3:                                            ; preds = %b0
  call void @llvm.pseudoprobe(i64 2072045998141807037, i64 4, i32 0, i64 -1), !dbg !35
  store volatile i32 1015, ptr @io, align 4, !dbg !35
  br label %b3, !dbg !35

b1:                                               ; preds = %b6, %b6, %edge2
  call void @llvm.pseudoprobe(i64 2072045998141807037, i64 5, i32 0, i64 -1), !dbg !36
  call void @external0(i32 %x), !dbg !37
  call void @llvm.pseudoprobe(i64 1435291805685076430, i64 1, i32 0, i64 -1), !dbg !39
  store volatile i32 3, ptr @io, align 4, !dbg !41
  store volatile i32 0, ptr @io, align 4, !dbg !44
  store volatile i32 3013, ptr @io, align 4, !dbg !45
  call void @llvm.pseudoprobe(i64 1435291805685076430, i64 2, i32 0, i64 -1), !dbg !46
  call void @llvm.pseudoprobe(i64 -8381999052756279442, i64 1, i32 0, i64 -1), !dbg !47
  store volatile i32 4, ptr @io, align 4, !dbg !49
  store volatile i32 4012, ptr @io, align 4, !dbg !52
  call void @llvm.pseudoprobe(i64 -8381999052756279442, i64 2, i32 0, i64 -1), !dbg !53
  store volatile i32 3015, ptr @io, align 4, !dbg !54
  call void @llvm.pseudoprobe(i64 1435291805685076430, i64 4, i32 0, i64 -1), !dbg !39
  store volatile i32 1018, ptr @io, align 4, !dbg !55
  call void @llvm.pseudoprobe(i64 -8381999052756279442, i64 1, i32 0, i64 -1), !dbg !56
  store volatile i32 4, ptr @io, align 4, !dbg !57
  store volatile i32 4012, ptr @io, align 4, !dbg !60
  call void @llvm.pseudoprobe(i64 -8381999052756279442, i64 2, i32 0, i64 -1), !dbg !56
  br label %b2, !dbg !61

pad4:                                             ; No predecessors!
  %e5 = landingpad { ptr, i32 }
          cleanup, !dbg !62
  resume { ptr, i32 } %e5, !dbg !62

b2:                                               ; preds = %b1
  store volatile i32 0, ptr @io, align 4, !dbg !63
  store volatile i32 1022, ptr @io, align 4, !dbg !64
  call void @llvm.pseudoprobe(i64 -8381999052756279442, i64 1, i32 0, i64 -1), !dbg !56
  store volatile i32 4, ptr @io, align 4, !dbg !65
  store volatile i32 4012, ptr @io, align 4, !dbg !68
  call void @llvm.pseudoprobe(i64 -8381999052756279442, i64 2, i32 0, i64 -1), !dbg !56
  br label %b3, !dbg !69

pad6:                                             ; No predecessors!
  %e7 = landingpad { ptr, i32 }
          cleanup, !dbg !70
  resume { ptr, i32 } %e7, !dbg !70

b3:                                               ; preds = %b2, %edge3
  %p8 = load volatile ptr, ptr @pointer, align 8, !dbg !71
  call void %p8(i32 %x), !dbg !72
  store volatile i32 1026, ptr @io, align 4, !dbg !74
  br label %b4, !dbg !74

b4:                                               ; preds = %b3
  call void @llvm.pseudoprobe(i64 2072045998141807037, i64 11, i32 0, i64 -1), !dbg !75
  %v9 = load volatile i32, ptr @io, align 4, !dbg !75
  switch i32 %v9, label %edge10 [
    i32 1, label %edge10
  ], !dbg !75

edge10:                                           ; preds = %b4, %b4
  call void @llvm.pseudoprobe(i64 2072045998141807037, i64 12, i32 0, i64 -1), !dbg !76
  store volatile i32 1028, ptr @io, align 4, !dbg !76
  br label %b5, !dbg !76

b5:                                               ; preds = %edge10
  call void @llvm.pseudoprobe(i64 2072045998141807037, i64 13, i32 0, i64 -1), !dbg !77
  store volatile i32 1029, ptr @io, align 4, !dbg !77
  br label %b6, !dbg !77

b6:                                               ; preds = %b5
  call void @llvm.pseudoprobe(i64 2072045998141807037, i64 14, i32 0, i64 -1), !dbg !78
  call void @external0(i32 %x), !dbg !79
  %v11 = load volatile i32, ptr @io, align 4, !dbg !81
  switch i32 %v11, label %b1 [
    i32 1, label %b1
  ], !dbg !81

b7:                                               ; No predecessors!
  ret void, !dbg !82
}

define void @f2(i32 %x) #0 !dbg !83 {
b0:
  call void @llvm.pseudoprobe(i64 8471399308421654326, i64 1, i32 0, i64 -1), !dbg !84
  store volatile i32 2, ptr @io, align 4, !dbg !84
  store volatile i32 2012, ptr @io, align 4, !dbg !85
  br label %b1, !dbg !85

b1:                                               ; preds = %b0
  call void @llvm.pseudoprobe(i64 8471399308421654326, i64 2, i32 0, i64 -1), !dbg !86
  ret void, !dbg !86
}

define void @_ZL2f3i.__uniq.2718281828(i32 %x) #1 !dbg !42 {
b0:
  call void @llvm.pseudoprobe(i64 1435291805685076430, i64 1, i32 0, i64 -1), !dbg !87
  store volatile i32 3, ptr @io, align 4, !dbg !87
  store volatile i32 0, ptr @io, align 4, !dbg !88
  store volatile i32 3013, ptr @io, align 4, !dbg !89
  br label %b1, !dbg !89

b1:                                               ; preds = %b0
  call void @llvm.pseudoprobe(i64 1435291805685076430, i64 2, i32 0, i64 -1), !dbg !90
  call void @llvm.pseudoprobe(i64 -8381999052756279442, i64 1, i32 0, i64 -1), !dbg !91
  store volatile i32 4, ptr @io, align 4, !dbg !92
  store volatile i32 4012, ptr @io, align 4, !dbg !94
  call void @llvm.pseudoprobe(i64 -8381999052756279442, i64 2, i32 0, i64 -1), !dbg !95
  store volatile i32 3015, ptr @io, align 4, !dbg !96
  br label %b2, !dbg !96

b2:                                               ; preds = %b1
  call void @llvm.pseudoprobe(i64 1435291805685076430, i64 4, i32 0, i64 -1), !dbg !97
  ret void, !dbg !97
}

define void @f4(i32 %x) #0 !dbg !50 {
b0:
  call void @llvm.pseudoprobe(i64 -8381999052756279442, i64 1, i32 0, i64 -1), !dbg !98
  store volatile i32 4, ptr @io, align 4, !dbg !98
  store volatile i32 4012, ptr @io, align 4, !dbg !99
  br label %b1, !dbg !99

b1:                                               ; preds = %b0
  call void @llvm.pseudoprobe(i64 -8381999052756279442, i64 2, i32 0, i64 -1), !dbg !100
  ret void, !dbg !100
}

declare void @external0(i32)

declare void @external1(i32)

declare void @external2(i32)

declare i32 @__gxx_personality_v0(...)

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
declare void @llvm.donothing() #2

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite)
declare void @llvm.sideeffect() #3

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite)
declare void @llvm.pseudoprobe(i64, i64, i32, i64) #3

attributes #0 = { "use-sample-profile" }
attributes #1 = { "sample-profile-suffix-elision-policy"="selected" "use-sample-profile" }
attributes #2 = { nocallback nofree nosync nounwind willreturn memory(none) }
attributes #3 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite) }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}
!llvm.pseudo_probe_desc = !{!4, !5, !6, !7, !8}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, isOptimized: false, runtimeVersion: 0, emissionKind: LineTablesOnly, debugInfoForProfiling: true)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{i32 2, !"Dwarf Version", i32 4}
!4 = !{i64 2413157320367728842, i64 281735060405759, !"f0"}
!5 = !{i64 2072045998141807037, i64 1970516718009767, !"f1"}
!6 = !{i64 8471399308421654326, i64 19137751144, !"f2"}
!7 = !{i64 1435291805685076430, i64 281510806204604, !"_ZL2f3i.__uniq.2718281828"}
!8 = !{i64 -8381999052756279442, i64 19137751144, !"f4"}
!9 = distinct !DISubprogram(name: "f0", scope: !1, file: !1, line: 10, type: !10, spFlags: DISPFlagDefinition, unit: !0)
!10 = !DISubroutineType(types: !11)
!11 = !{}
!12 = !DILocation(line: 11, scope: !9)
!13 = !DILocation(line: 12, scope: !9)
!14 = !DILocation(line: 13, scope: !9)
!15 = !DILocation(line: 14, scope: !9)
!16 = !DILocation(line: 15, scope: !9)
!17 = !DILocation(line: 16, scope: !9)
!18 = !DILocation(line: 16, scope: !19)
!19 = !DILexicalBlockFile(scope: !9, file: !1, discriminator: 455082031)
!20 = !DILocation(line: 17, scope: !9)
!21 = !DILocation(line: 18, scope: !9)
!22 = !DILocation(line: 19, scope: !9)
!23 = !DILocation(line: 20, scope: !9)
!24 = !DILocation(line: 21, scope: !9)
!25 = !DILocation(line: 22, scope: !9)
!26 = !DILocation(line: 23, scope: !9)
!27 = !DILocation(line: 24, scope: !9)
!28 = !DILocation(line: 25, scope: !9)
!29 = distinct !DISubprogram(name: "f1", scope: !1, file: !1, line: 1010, type: !10, spFlags: DISPFlagDefinition, unit: !0)
!30 = !DILocation(line: 1011, scope: !29)
!31 = !DILocation(line: 1012, scope: !32)
!32 = !DILexicalBlockFile(scope: !29, file: !1, discriminator: 455082007)
!33 = !DILocation(line: 1013, scope: !29)
!34 = !DILocation(line: 1014, scope: !29)
!35 = !DILocation(line: 1015, scope: !29)
!36 = !DILocation(line: 1016, scope: !29)
!37 = !DILocation(line: 1016, scope: !38)
!38 = !DILexicalBlockFile(scope: !29, file: !1, discriminator: 455082039)
!39 = !DILocation(line: 1017, scope: !40)
!40 = !DILexicalBlockFile(scope: !29, file: !1, discriminator: 455082047)
!41 = !DILocation(line: 3011, scope: !42, inlinedAt: !43)
!42 = distinct !DISubprogram(name: "f3", linkageName: "_ZL2f3i.__uniq.2718281828", scope: !1, file: !1, line: 3010, type: !10, spFlags: DISPFlagDefinition, unit: !0)
!43 = distinct !DILocation(line: 1017, scope: !40)
!44 = !DILocation(line: 3012, scope: !42, inlinedAt: !43)
!45 = !DILocation(line: 3013, scope: !42, inlinedAt: !43)
!46 = !DILocation(line: 3014, scope: !42, inlinedAt: !43)
!47 = !DILocation(line: 3014, scope: !48, inlinedAt: !43)
!48 = !DILexicalBlockFile(scope: !42, file: !1, discriminator: 455082015)
!49 = !DILocation(line: 4011, scope: !50, inlinedAt: !51)
!50 = distinct !DISubprogram(name: "f4", scope: !1, file: !1, line: 4010, type: !10, spFlags: DISPFlagDefinition, unit: !0)
!51 = distinct !DILocation(line: 3014, scope: !48, inlinedAt: !43)
!52 = !DILocation(line: 4012, scope: !50, inlinedAt: !51)
!53 = !DILocation(line: 4013, scope: !50, inlinedAt: !51)
!54 = !DILocation(line: 3015, scope: !42, inlinedAt: !43)
!55 = !DILocation(line: 1018, scope: !29)
!56 = !DILocation(line: 0, scope: !29)
!57 = !DILocation(line: 4011, scope: !50, inlinedAt: !58)
!58 = distinct !DILocation(line: 1019, scope: !59)
!59 = !DILexicalBlockFile(scope: !29, file: !1, discriminator: 455082055)
!60 = !DILocation(line: 4012, scope: !50, inlinedAt: !58)
!61 = !DILocation(line: 4013, scope: !50, inlinedAt: !58)
!62 = !DILocation(line: 1020, scope: !29)
!63 = !DILocation(line: 1021, scope: !29)
!64 = !DILocation(line: 1022, scope: !29)
!65 = !DILocation(line: 4011, scope: !50, inlinedAt: !66)
!66 = distinct !DILocation(line: 1023, scope: !67)
!67 = !DILexicalBlockFile(scope: !29, file: !1, discriminator: 455082063)
!68 = !DILocation(line: 4012, scope: !50, inlinedAt: !66)
!69 = !DILocation(line: 4013, scope: !50, inlinedAt: !66)
!70 = !DILocation(line: 1024, scope: !29)
!71 = !DILocation(line: 1025, scope: !29)
!72 = !DILocation(line: 1025, scope: !73)
!73 = !DILexicalBlockFile(scope: !29, file: !1, discriminator: 387973207)
!74 = !DILocation(line: 1026, scope: !29)
!75 = !DILocation(line: 1027, scope: !29)
!76 = !DILocation(line: 1028, scope: !29)
!77 = !DILocation(line: 1029, scope: !29)
!78 = !DILocation(line: 1030, scope: !29)
!79 = !DILocation(line: 1030, scope: !80)
!80 = !DILexicalBlockFile(scope: !29, file: !1, discriminator: 455082111)
!81 = !DILocation(line: 1031, scope: !29)
!82 = !DILocation(line: 1032, scope: !29)
!83 = distinct !DISubprogram(name: "f2", scope: !1, file: !1, line: 2010, type: !10, spFlags: DISPFlagDefinition, unit: !0)
!84 = !DILocation(line: 2011, scope: !83)
!85 = !DILocation(line: 2012, scope: !83)
!86 = !DILocation(line: 2013, scope: !83)
!87 = !DILocation(line: 3011, scope: !42)
!88 = !DILocation(line: 3012, scope: !42)
!89 = !DILocation(line: 3013, scope: !42)
!90 = !DILocation(line: 3014, scope: !42)
!91 = !DILocation(line: 3014, scope: !48)
!92 = !DILocation(line: 4011, scope: !50, inlinedAt: !93)
!93 = distinct !DILocation(line: 3014, scope: !48)
!94 = !DILocation(line: 4012, scope: !50, inlinedAt: !93)
!95 = !DILocation(line: 4013, scope: !50, inlinedAt: !93)
!96 = !DILocation(line: 3015, scope: !42)
!97 = !DILocation(line: 3016, scope: !42)
!98 = !DILocation(line: 4011, scope: !50)
!99 = !DILocation(line: 4012, scope: !50)
!100 = !DILocation(line: 4013, scope: !50)

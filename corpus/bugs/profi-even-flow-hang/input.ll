source_filename = "input.ll"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f0(i32 %x) #0 personality ptr null !dbg !7 {
entry:
  call void @llvm.pseudoprobe(i64 2413157320367728842, i64 1, i32 0, i64 -1), !dbg !10
  br label %bb1

bb1:
  notail call void @external2(i32 %x), !dbg !11
  br i1 false, label %bb12, label %bb13

bb12:
  call void @f1(i32 %x), !dbg !13
  br label %bb14

bb13:
  call void @f1(i32 %x), !dbg !15
  br label %bb14

bb14:
  br i1 false, label %bb15, label %bb16

bb15:
  call void @f1(i32 %x), !dbg !17
  br label %bb17

bb16:
  call void @f1(i32 %x), !dbg !19
  br label %bb17

bb17:
  switch i32 0, label %bb18 [
    i32 2, label %bb20
  ], !dbg !21

bb18:
  call void @llvm.pseudoprobe(i64 2413157320367728842, i64 12, i32 0, i64 -1), !dbg !22
  br label %bb22, !dbg !22

bb19:
  ret void, !dbg !23

bb20:
  call void @llvm.pseudoprobe(i64 2413157320367728842, i64 14, i32 0, i64 -1), !dbg !24
  br label %bb26, !dbg !24

bb21:
  ret void, !dbg !25

bb22:
  call void @llvm.pseudoprobe(i64 2413157320367728842, i64 16, i32 0, i64 -1), !dbg !26
  br i1 false, label %bb23, label %bb24

bb23:
  notail call void @f1(i32 %x), !dbg !27
  br label %bb26

bb24:
  notail call void @f1(i32 %x), !dbg !29
  br label %bb26

bb26:
  call void @f1(i32 %x), !dbg !31
  ret void, !dbg !31
}

define void @f1(i32 %x) #1 personality ptr null !dbg !33 {
entry:
  call void @llvm.pseudoprobe(i64 2072045998141807037, i64 1, i32 0, i64 -1), !dbg !34
  %v0 = icmp ult i32 %x, 7
  br i1 %v0, label %bb0, label %bb1

bb0:
  notail call void @external0(i32 %x), !dbg !35
  br label %bb2

bb1:
  notail call void @external0(i32 %x), !dbg !35
  br label %bb2

bb2:
  invoke void @f2(i32 %x)
          to label %bb6 unwind label %bb3, !dbg !37

bb3:
  %v1 = landingpad { ptr, i32 }
          cleanup, !dbg !39
  br label %bb9, !dbg !39

bb6:
  call void @llvm.pseudoprobe(i64 2072045998141807037, i64 4, i32 0, i64 -1), !dbg !40
  %v2 = load volatile i32, ptr null, align 4, !dbg !40
  %v3 = icmp eq i32 %v2, 0, !dbg !40
  br i1 %v3, label %bb7, label %bb8, !dbg !40

bb7:
  call void @llvm.pseudoprobe(i64 2072045998141807037, i64 5, i32 0, i64 -1), !dbg !41
  br label %bb9, !dbg !41

bb8:
  call void @llvm.pseudoprobe(i64 2072045998141807037, i64 6, i32 0, i64 -1), !dbg !42
  ret void, !dbg !42

bb9:
  call void @llvm.pseudoprobe(i64 2072045998141807037, i64 7, i32 0, i64 -1), !dbg !43
  %v4 = icmp ult i32 %x, 8
  br i1 %v4, label %bb10, label %bb11

bb10:
  call void @f2(i32 %x), !dbg !44
  br label %bb12

bb11:
  call void @f2(i32 %x), !dbg !46
  br label %bb12

bb12:
  %v5 = icmp ult i32 %x, 9
  br i1 %v5, label %bb13, label %bb14

bb13:
  call void @f2(i32 %x), !dbg !48
  br label %bb15

bb14:
  call void @f2(i32 %x), !dbg !50
  br label %bb15

bb15:
  %v6 = icmp ult i32 %x, 10
  br i1 %v6, label %bb16, label %bb17

bb16:
  call void @external0(i32 0), !dbg !53
  br label %bb18

bb17:
  call void @external0(i32 0), !dbg !55
  br label %bb18

bb18:
  unreachable, !dbg !52
}

define void @f2(i32 %x) #1 !dbg !57 {
entry:
  call void @llvm.pseudoprobe(i64 8471399308421654326, i64 1, i32 0, i64 -1), !dbg !58
  %v0 = icmp ult i32 %x, 11
  br i1 %v0, label %bb0, label %bb1

bb0:
  ret void

bb1:
  notail call void @external2(i32 %x), !dbg !59
  call void @llvm.pseudoprobe(i64 8471399308421654326, i64 3, i32 0, i64 -1), !dbg !61
  ret void, !dbg !61
}

declare void @external0(i32)
declare void @external2(i32)
declare void @llvm.pseudoprobe(i64, i64, i32, i64) #2
attributes #0 = { inlinehint "use-sample-profile" }
attributes #1 = { "use-sample-profile" }
attributes #2 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite) }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}
!llvm.pseudo_probe_desc = !{!4, !5, !6}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, isOptimized: false, runtimeVersion: 0, emissionKind: LineTablesOnly, debugInfoForProfiling: true)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{i32 2, !"Dwarf Version", i32 4}
!4 = !{i64 2413157320367728842, i64 3378063172130203, !"f0"}
!5 = !{i64 2072045998141807037, i64 1407464916875717, !"f1"}
!6 = !{i64 8471399308421654326, i64 281582152853387, !"f2"}
!7 = distinct !DISubprogram(name: "f0", scope: !1, file: !1, line: 10, type: !8, spFlags: DISPFlagDefinition, unit: !0)
!8 = !DISubroutineType(types: !9)
!9 = !{}
!10 = !DILocation(line: 11, scope: !7)
!11 = !DILocation(line: 12, scope: !12)
!12 = !DILexicalBlockFile(scope: !7, file: !1, discriminator: 413138967)
!13 = !DILocation(line: 22, scope: !14)
!14 = !DILexicalBlockFile(scope: !7, file: !1, discriminator: 444596311)
!15 = !DILocation(line: 22, scope: !16)
!16 = !DILexicalBlockFile(scope: !7, file: !1, discriminator: 413139031)
!17 = !DILocation(line: 23, scope: !18)
!18 = !DILexicalBlockFile(scope: !7, file: !1, discriminator: 415760479)
!19 = !DILocation(line: 23, scope: !20)
!20 = !DILexicalBlockFile(scope: !7, file: !1, discriminator: 441974879)
!21 = !DILocation(line: 24, scope: !7)
!22 = !DILocation(line: 25, scope: !7)
!23 = !DILocation(line: 26, scope: !7)
!24 = !DILocation(line: 27, scope: !7)
!25 = !DILocation(line: 28, scope: !7)
!26 = !DILocation(line: 29, scope: !7)
!27 = !DILocation(line: 29, scope: !28)
!28 = !DILexicalBlockFile(scope: !7, file: !1, discriminator: 415760527)
!29 = !DILocation(line: 29, scope: !30)
!30 = !DILexicalBlockFile(scope: !7, file: !1, discriminator: 441974927)
!31 = !DILocation(line: 34, scope: !32)
!32 = !DILexicalBlockFile(scope: !7, file: !1, discriminator: 455082151)
!33 = distinct !DISubprogram(name: "f1", scope: !1, file: !1, line: 1010, type: !8, spFlags: DISPFlagDefinition, unit: !0)
!34 = !DILocation(line: 1011, scope: !33)
!35 = !DILocation(line: 1012, scope: !36)
!36 = !DILexicalBlockFile(scope: !33, file: !1, discriminator: 428867607)
!37 = !DILocation(line: 1014, scope: !38)
!38 = !DILexicalBlockFile(scope: !33, file: !1, discriminator: 455082015)
!39 = !DILocation(line: 1015, scope: !33)
!40 = !DILocation(line: 1018, scope: !33)
!41 = !DILocation(line: 1019, scope: !33)
!42 = !DILocation(line: 1020, scope: !33)
!43 = !DILocation(line: 1021, scope: !33)
!44 = !DILocation(line: 1021, scope: !45)
!45 = !DILexicalBlockFile(scope: !33, file: !1, discriminator: 407896135)
!46 = !DILocation(line: 1021, scope: !47)
!47 = !DILexicalBlockFile(scope: !33, file: !1, discriminator: 449839175)
!48 = !DILocation(line: 1022, scope: !49)
!49 = !DILexicalBlockFile(scope: !33, file: !1, discriminator: 415760463)
!50 = !DILocation(line: 1022, scope: !51)
!51 = !DILexicalBlockFile(scope: !33, file: !1, discriminator: 441974863)
!52 = !DILocation(line: 1023, scope: !33)
!53 = !DILocation(line: 1023, scope: !54)
!54 = !DILexicalBlockFile(scope: !33, file: !1, discriminator: 444596311)
!55 = !DILocation(line: 1023, scope: !56)
!56 = !DILexicalBlockFile(scope: !33, file: !1, discriminator: 413139031)
!57 = distinct !DISubprogram(name: "f2", scope: !1, file: !1, line: 2010, type: !8, spFlags: DISPFlagDefinition, unit: !0)
!58 = !DILocation(line: 2011, scope: !57)
!59 = !DILocation(line: 2012, scope: !60)
!60 = !DILexicalBlockFile(scope: !57, file: !1, discriminator: 428867607)
!61 = !DILocation(line: 2014, scope: !57)

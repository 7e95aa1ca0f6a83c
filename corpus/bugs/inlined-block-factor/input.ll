; ModuleID = 'input.ll'
source_filename = "input.ll"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@io = external global i32
@data = external global i32
@pointer = external global ptr

define void @f0(i32 %x) #0 !dbg !6 {
b0:
  call void @llvm.pseudoprobe(i64 2413157320367728842, i64 1, i32 0, i64 -1), !dbg !9
  store volatile i32 0, ptr @io, align 4, !dbg !9
  store volatile i32 12, ptr @io, align 4, !dbg !10
  br label %loop2, !dbg !10

loop2:                                            ; preds = %back3, %b0
  %phi1 = phi i32 [ 0, %b0 ], [ %i4, %back3 ], !dbg !10
  call void @llvm.pseudoprobe(i64 2413157320367728842, i64 2, i32 0, i64 -1), !dbg !11
  %copy1 = icmp ult i32 %x, 1
  br i1 %copy1, label %copy1a, label %copy1b
copy1a:
  call void @f1(i32 %phi1), !dbg !DILocation(line: 13, scope: !DILexicalBlockFile(scope: !6, file: !1, discriminator: 407896095))
  br label %copy1c
copy1b:
  call void @f1(i32 %phi1), !dbg !DILocation(line: 13, scope: !DILexicalBlockFile(scope: !6, file: !1, discriminator: 449839135))
  br label %copy1c
copy1c:
  %i4 = add i32 %phi1, 1, !dbg !14
  %c5 = icmp ult i32 %i4, 2, !dbg !14
  br i1 %c5, label %back3, label %join0, !dbg !14

back3:                                            ; preds = %loop2
  call void @llvm.pseudoprobe(i64 2413157320367728842, i64 4, i32 0, i64 -1), !dbg !15
  store volatile i32 15, ptr @io, align 4, !dbg !15
  br label %loop2, !dbg !15

join0:                                            ; preds = %loop2
  call void @llvm.pseudoprobe(i64 2413157320367728842, i64 5, i32 0, i64 -1), !dbg !16
  store volatile i32 16, ptr @io, align 4, !dbg !16
  br label %b1, !dbg !16

b1:                                               ; preds = %join0
  call void @llvm.pseudoprobe(i64 2413157320367728842, i64 6, i32 0, i64 -1), !dbg !17
  ret void, !dbg !17
}

define void @f1(i32 %x) #0 !dbg !18 {
b0:
  call void @llvm.pseudoprobe(i64 2072045998141807037, i64 1, i32 0, i64 -1), !dbg !19
  store volatile i32 1, ptr @io, align 4, !dbg !19
  %v0 = load volatile i32, ptr @io, align 4, !dbg !20
  %c1 = icmp eq i32 %v0, 0, !dbg !20
  br i1 %c1, label %b1, label %b1, !dbg !20

b1:                                               ; preds = %b0, %b0
  call void @llvm.pseudoprobe(i64 2072045998141807037, i64 2, i32 0, i64 -1), !dbg !21
  ret void, !dbg !21
}

declare void @external0(i32)

declare void @external1(i32)

declare void @external2(i32)

declare i32 @__gxx_personality_v0(...)

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
declare void @llvm.donothing() #1

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite)
declare void @llvm.sideeffect() #2

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite)
declare void @llvm.pseudoprobe(i64, i64, i32, i64) #2

attributes #0 = { "use-sample-profile" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(none) }
attributes #2 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite) }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}
!llvm.pseudo_probe_desc = !{!4, !5}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, isOptimized: false, runtimeVersion: 0, emissionKind: LineTablesOnly, debugInfoForProfiling: true)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{i32 2, !"Dwarf Version", i32 4}
!4 = !{i64 2413157320367728842, i64 281561164968392, !"f0"}
!5 = !{i64 2072045998141807037, i64 36288196448, !"f1"}
!6 = distinct !DISubprogram(name: "f0", scope: !1, file: !1, line: 10, type: !7, spFlags: DISPFlagDefinition, unit: !0)
!7 = !DISubroutineType(types: !8)
!8 = !{}
!9 = !DILocation(line: 11, scope: !6)
!10 = !DILocation(line: 12, scope: !6)
!11 = !DILocation(line: 13, scope: !6)
!12 = !DILocation(line: 13, scope: !13)
!13 = !DILexicalBlockFile(scope: !6, file: !1, discriminator: 455082015)
!14 = !DILocation(line: 14, scope: !6)
!15 = !DILocation(line: 15, scope: !6)
!16 = !DILocation(line: 16, scope: !6)
!17 = !DILocation(line: 17, scope: !6)
!18 = distinct !DISubprogram(name: "f1", scope: !1, file: !1, line: 1010, type: !7, spFlags: DISPFlagDefinition, unit: !0)
!19 = !DILocation(line: 1011, scope: !18)
!20 = !DILocation(line: 1012, scope: !18)
!21 = !DILocation(line: 1013, scope: !18)

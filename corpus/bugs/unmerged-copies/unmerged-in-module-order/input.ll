source_filename = "input.ll"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
@io = external global i32
@data = external global i32
@pointer = external global ptr

define void @f0(i32 %x) #0 !dbg !4 {
entry:
  store volatile i32 0, ptr @io, align 4, !dbg !7
  store volatile i32 12, ptr @io, align 4, !dbg !8
  ret void, !dbg !9
}

define void @f1(i32 %x) #0 !dbg !10 {
entry:
  store volatile i32 1, ptr @io, align 4, !dbg !11
  %v0 = load volatile i32, ptr @io, align 4, !dbg !12
  %v1 = icmp eq i32 %v0, 0, !dbg !12
  br i1 %v1, label %bb1, label %bb0, !dbg !12

bb0:
  store volatile i32 1014, ptr @io, align 4, !dbg !13
  call void @f2(i32 1), !dbg !14
  br label %bb2, !dbg !15

bb1:
  store volatile i32 1013, ptr @io, align 4, !dbg !16
  call void @f2(i32 0), !dbg !14
  store volatile i32 1018, ptr @io, align 4, !dbg !17
  br label %bb2, !dbg !17

bb2:
  store volatile i32 1019, ptr @io, align 4, !dbg !18
  unreachable, !dbg !18

bb3:
  ret void, !dbg !19
}

define void @f2(i32 %x) #0 !dbg !20 {
entry:
  store volatile i32 2, ptr @io, align 4, !dbg !21
  store volatile i32 2014, ptr @io, align 4, !dbg !22
  ret void, !dbg !22

bb0:
  ret void, !dbg !23
}

attributes #0 = { "use-sample-profile" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, isOptimized: false, runtimeVersion: 0, emissionKind: LineTablesOnly, debugInfoForProfiling: true)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{i32 2, !"Dwarf Version", i32 4}
!4 = distinct !DISubprogram(name: "f0", scope: !1, file: !1, line: 10, type: !5, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DISubroutineType(types: !6)
!6 = !{}
!7 = !DILocation(line: 11, scope: !4)
!8 = !DILocation(line: 12, scope: !4)
!9 = !DILocation(line: 13, scope: !4)
!10 = distinct !DISubprogram(name: "f1", scope: !1, file: !1, line: 1010, type: !5, spFlags: DISPFlagDefinition, unit: !0)
!11 = !DILocation(line: 1011, scope: !10)
!12 = !DILocation(line: 1012, scope: !10)
!13 = !DILocation(line: 1014, scope: !10)
!14 = !DILocation(line: 1016, scope: !10)
!15 = !DILocation(line: 1017, scope: !10)
!16 = !DILocation(line: 1013, scope: !10)
!17 = !DILocation(line: 1018, scope: !10)
!18 = !DILocation(line: 1019, scope: !10)
!19 = !DILocation(line: 1020, scope: !10)
!20 = distinct !DISubprogram(name: "f2", scope: !1, file: !1, line: 2010, type: !5, spFlags: DISPFlagDefinition, unit: !0)
!21 = !DILocation(line: 2011, scope: !20)
!22 = !DILocation(line: 2014, scope: !20)
!23 = !DILocation(line: 2015, scope: !20)

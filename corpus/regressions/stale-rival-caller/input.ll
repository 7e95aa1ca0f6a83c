source_filename = "input.ll"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f0(i32 %x) #0 !dbg !4 {
entry:
  store volatile i32 0, ptr null, align 4, !dbg !7
  call void @f3(i32 %x), !dbg !8
  store volatile i32 13, ptr null, align 4, !dbg !9
  ret void, !dbg !9
}

define void @f1(i32 %x) #0 !dbg !10 {
entry:
  store volatile i32 1, ptr null, align 4, !dbg !11
  call void @f3(i32 %x), !dbg !12
  store volatile i32 1013, ptr null, align 4, !dbg !13
  ret void, !dbg !13
}

define internal void @f3(i32 %x) #0 !dbg !14 {
entry:
  store volatile i32 3, ptr null, align 4, !dbg !15
  call void @f4(i32 %x), !dbg !16
  call void @f4(i32 %x), !dbg !17
  store volatile i32 3014, ptr null, align 4, !dbg !18
  ret void, !dbg !18
}

declare void @f4(i32 %x)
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
!13 = !DILocation(line: 1013, scope: !10)
!14 = distinct !DISubprogram(name: "f3", scope: !1, file: !1, line: 3010, type: !5, spFlags: DISPFlagDefinition, unit: !0)
!15 = !DILocation(line: 3011, scope: !14)
!16 = !DILocation(line: 3012, scope: !14)
!17 = !DILocation(line: 3013, scope: !14)
!18 = !DILocation(line: 3014, scope: !14)

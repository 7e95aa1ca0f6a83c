; ModuleID = 'merged-probes.c'
source_filename = "merged-probes.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

; Function Attrs: nounwind uwtable
define dso_local void @a() #0 !dbg !9 {
  call void @ea(), !dbg !12
  call void @_ZL4leafv.__uniq.325278745127619695519006624519845205630() #3, !dbg !13
  ret void, !dbg !14
}

declare !dbg !15 void @ea() #1

; Function Attrs: nounwind uwtable
define internal void @_ZL4leafv.__uniq.325278745127619695519006624519845205630() #2 !dbg !16 {
  call void @ext(), !dbg !17
  ret void, !dbg !18
}

; Function Attrs: nounwind uwtable
define dso_local void @b() #0 !dbg !19 {
  call void @eb(), !dbg !20
  call void @_ZL4leafv.__uniq.325278745127619695519006624519845205630() #3, !dbg !21
  ret void, !dbg !22
}

declare !dbg !23 void @eb() #1

; Function Attrs: nounwind uwtable
define dso_local void @f(i32 noundef %0) #0 !dbg !24 {
  %2 = alloca i32, align 4
  store i32 %0, ptr %2, align 4, !tbaa !25
  %3 = load i32, ptr %2, align 4, !dbg !29, !tbaa !25
  %4 = icmp ne i32 %3, 0, !dbg !29
  %5 = zext i1 %4 to i64, !dbg !29
  %6 = select i1 %4, ptr @a, ptr @b, !dbg !29
  call void %6(), !dbg !30
  call void @ea(), !dbg !31
  ret void, !dbg !32
}

declare !dbg !33 void @ext() #1

attributes #0 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" "use-sample-profile" }
attributes #1 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #2 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "sample-profile-suffix-elision-policy"="selected" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" "use-sample-profile" }
attributes #3 = { "sample-profile-suffix-elision-policy"="selected" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}
!llvm.ident = !{!8}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, producer: "Debian clang version 19.1.7 (3~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "merged-probes.c", directory: ".", checksumkind: CSK_MD5, checksum: "ef750f95b552f29fbcc6a9d7b42378ea")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{i32 8, !"PIC Level", i32 2}
!6 = !{i32 7, !"PIE Level", i32 2}
!7 = !{i32 7, !"uwtable", i32 2}
!8 = !{!"Debian clang version 19.1.7 (3~deb12u1)"}
!9 = distinct !DISubprogram(name: "a", scope: !1, file: !1, line: 3, type: !10, scopeLine: 3, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!10 = !DISubroutineType(types: !11)
!11 = !{}
!12 = !DILocation(line: 3, column: 16, scope: !9)
!13 = !DILocation(line: 3, column: 22, scope: !9)
!14 = !DILocation(line: 3, column: 30, scope: !9)
!15 = !DISubprogram(name: "ea", scope: !1, file: !1, line: 1, type: !10, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!16 = distinct !DISubprogram(name: "leaf", linkageName: "_ZL4leafv.__uniq.325278745127619695519006624519845205630", scope: !1, file: !1, line: 2, type: !10, scopeLine: 2, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!17 = !DILocation(line: 2, column: 26, scope: !16)
!18 = !DILocation(line: 2, column: 33, scope: !16)
!19 = distinct !DISubprogram(name: "b", scope: !1, file: !1, line: 4, type: !10, scopeLine: 4, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!20 = !DILocation(line: 4, column: 16, scope: !19)
!21 = !DILocation(line: 4, column: 22, scope: !19)
!22 = !DILocation(line: 4, column: 30, scope: !19)
!23 = !DISubprogram(name: "eb", scope: !1, file: !1, line: 1, type: !10, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!24 = distinct !DISubprogram(name: "f", scope: !1, file: !1, line: 5, type: !10, scopeLine: 5, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!25 = !{!26, !26, i64 0}
!26 = !{!"int", !27, i64 0}
!27 = !{!"omnipotent char", !28, i64 0}
!28 = !{!"Simple C/C++ TBAA"}
!29 = !DILocation(line: 6, column: 4, scope: !24)
!30 = !DILocation(line: 6, column: 3, scope: !24)
!31 = !DILocation(line: 7, column: 3, scope: !24)
!32 = !DILocation(line: 8, column: 1, scope: !24)
!33 = !DISubprogram(name: "ext", scope: !1, file: !1, line: 1, type: !10, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)

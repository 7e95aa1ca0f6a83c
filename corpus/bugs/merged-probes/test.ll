; Probes that only have the same id are not copies, and each keeps a whole factor.

; RUN: opt -S -passes='pseudo-probe,pgo-icall-prom,always-inline,pseudo-probe-update' %s | FileCheck %s

; Two targets of one indirect call.
; CHECK-LABEL: define void @indirect(
; CHECK: @llvm.pseudoprobe(i64 -6289574019528802036, i64 1, i32 0, i64 -1)
; CHECK: @llvm.pseudoprobe(i64 -1427730249719747694, i64 1, i32 0, i64 -1)
define void @indirect(ptr %p) !dbg !8 !prof !12 {
  call void %p(), !dbg !9, !prof !13
  ret void
}

; Two calls at one line and column, as a macro makes them.
; CHECK-LABEL: define void @macro(
; CHECK-COUNT-2: @llvm.pseudoprobe(i64 -6289574019528802036, i64 1, i32 0, i64 -1)
define void @macro() !dbg !10 !prof !12 {
  call void @a(), !dbg !11
  call void @a(), !dbg !11
  ret void
}

; CHECK-LABEL: define void @a(
define void @a() alwaysinline !dbg !4 {
  ret void, !dbg !5
}

define void @b() alwaysinline !dbg !6 {
  ret void, !dbg !7
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 1, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "a", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 2, scope: !4)
!6 = distinct !DISubprogram(name: "b", file: !1, line: 10, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!7 = !DILocation(line: 11, scope: !6)
!8 = distinct !DISubprogram(name: "indirect", file: !1, line: 20, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!9 = !DILocation(line: 21, column: 3, scope: !8)
!10 = distinct !DISubprogram(name: "macro", file: !1, line: 30, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!11 = !DILocation(line: 31, column: 3, scope: !10)
!12 = !{!"function_entry_count", i64 1000}
!13 = !{!"VP", i32 0, i64 1000, i64 -6289574019528802036, i64 900, i64 -1427730249719747694, i64 100}

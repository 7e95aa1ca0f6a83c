; The library call keeps the location of the call that it is a copy of.

; REQUIRES: x86-registered-target
; RUN: opt -S -passes=partially-inline-libcalls %s | FileCheck %s

; CHECK:      call.sqrt:
; CHECK-NEXT:   call double @sqrt(double %x), !dbg [[AT:![0-9]+]]
; CHECK:      [[AT]] = !DILocation(line: 2,

target triple = "x86_64-unknown-linux-gnu"

define void @f(double %x) !dbg !3 {
  %root = call double @sqrt(double %x), !dbg !5
  call void @use(double %root), !dbg !6
  ret void
}

declare double @sqrt(double)
declare void @use(double)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, line: 1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: null)
!5 = !DILocation(line: 2, scope: !3)
!6 = !DILocation(line: 3, scope: !3)

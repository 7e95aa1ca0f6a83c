; Two promoted calls that are not inlined get 75% and 25% of the probe.

; RUN: split-file %s %t
; RUN: opt -S -passes=pseudo-probe,sample-profile -sample-profile-file=%t/input.prof -sample-profile-prioritized-inline=false %t/input.ll | FileCheck %t/input.ll

;--- input.prof
f:2000:1000
 1: 1000
 2: g:750
  1: 750
  !CFGChecksum: 4294967295
 2: h:250
  1: 250
  !CFGChecksum: 4294967295
 !CFGChecksum: 281479271677951

;--- input.ll
; CHECK: call void @g(), !dbg ![[G:[0-9]+]]
; CHECK: call void @h(), !dbg ![[H:[0-9]+]]
; CHECK-DAG: ![[G]] = !DILocation(line: 2, scope: ![[G_SCOPE:[0-9]+]])
; Bits 19 to 25 of a discriminator hold the factor.
; CHECK-DAG: ![[G_SCOPE]] = {{.*}} discriminator: 374865943)
; CHECK-DAG: ![[H]] = !DILocation(line: 2, scope: ![[H_SCOPE:[0-9]+]])
; CHECK-DAG: ![[H_SCOPE]] = {{.*}} discriminator: 348651543)
define void @f(ptr %p) "use-sample-profile" !dbg !4 {
  call void %p(), !dbg !5
  ret void
}

define weak void @g() "use-sample-profile" !dbg !6 {
  ret void
}

define weak void @h() "use-sample-profile" !dbg !7 {
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 1, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "f", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 2, scope: !4)
!6 = distinct !DISubprogram(name: "g", file: !1, line: 11, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!7 = distinct !DISubprogram(name: "h", file: !1, line: 21, type: !3, spFlags: DISPFlagDefinition, unit: !0)

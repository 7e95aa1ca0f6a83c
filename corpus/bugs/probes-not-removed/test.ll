; Removing probes takes out those of calls and inline sites, and the descriptors.

; RUN: split-file %s %t
; RUN: opt -passes=pseudo-probe,always-inline,sample-profile -sample-profile-file=%t/a.prof -sample-profile-remove-probe -S %t/a.ll \
; RUN:   | FileCheck %s --implicit-check-not=pseudo_probe_desc --implicit-check-not='call void @llvm.pseudoprobe' --implicit-check-not='discriminator: {{[0-9][0-9]}}'
; RUN: opt -passes=pseudo-probe,always-inline,sample-profile -sample-profile-file=%t/a.prof -sample-profile-remove-probe -enable-fs-discriminator -S %t/a.ll \
; RUN:   | FileCheck %s --implicit-check-not=pseudo_probe_desc --implicit-check-not='call void @llvm.pseudoprobe' --implicit-check-not='discriminator: {{[0-9][0-9]}}'

; CHECK: call void @first(), !dbg ![[FIRST:[0-9]+]]
; CHECK: call void @second(), !dbg ![[SECOND:[0-9]+]]
; CHECK: ![[FIRST]] = !DILocation(line: 2, scope: ![[FIRST_SCOPE:[0-9]+]])
; CHECK: ![[FIRST_SCOPE]] = !DILexicalBlockFile({{.*}}, discriminator: 2)
; CHECK: ![[SECOND]] = !DILocation(line: 11, scope: !{{[0-9]+}}, inlinedAt: ![[SITE:[0-9]+]])
; CHECK: ![[SITE]] = distinct !DILocation(line: 2, scope: ![[SITE_SCOPE:[0-9]+]])
; CHECK: ![[SITE_SCOPE]] = !DILexicalBlockFile({{.*}}, discriminator: 4)

;--- a.prof
f:3000:1000
 1: 1000
 2: 1000 first:1000
 3: 1000
 !CFGChecksum: 562954248388607
;--- a.ll
define void @f() "use-sample-profile" !dbg !4 {
  call void @first(), !dbg !5
  call void @inlined(), !dbg !6
  ret void
}

define internal void @inlined() alwaysinline !dbg !7 {
  call void @second(), !dbg !8
  ret void
}

declare void @first()
declare void @second()

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 1, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "f", linkageName: "f", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 2, scope: !DILexicalBlockFile(scope: !4, file: !1, discriminator: 2))
!6 = !DILocation(line: 2, scope: !DILexicalBlockFile(scope: !4, file: !1, discriminator: 4))
!7 = distinct !DISubprogram(name: "inlined", linkageName: "inlined", file: !1, line: 10, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!8 = !DILocation(line: 11, scope: !7)

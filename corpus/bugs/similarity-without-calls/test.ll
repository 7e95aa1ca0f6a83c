; A profile without calls is similar to no function, whether or not that has
; calls, and whether the profile goes by probes or by lines.

; REQUIRES: asserts
; RUN: split-file %s %t
; DEFINE: %{opt} = opt -S -salvage-stale-profile -salvage-unused-profile -min-func-count-for-cg-matching=0 -min-call-count-for-cg-matching=0 %t/input.ll
; RUN: %{opt} -passes=pseudo-probe,sample-profile -sample-profile-file=%t/probes.prof | FileCheck %s
; RUN: %{opt} -passes=sample-profile -sample-profile-file=%t/lines.prof | FileCheck %s

; CHECK: define void @leaf() {{.*}} !prof ![[UNKNOWN:[0-9]+]]
; CHECK: define void @calling() {{.*}} !prof ![[UNKNOWN]]
; CHECK: ![[UNKNOWN]] = !{!"function_entry_count", i64 -1}

;--- probes.prof
caller:300:100
 1: 100
 2: 100 old1:100
 3: 100 old2:100
 !CFGChecksum: 1
old1:100:100
 1: 100
 !CFGChecksum: 2
old2:100:100
 1: 100
 !CFGChecksum: 3

;--- lines.prof
caller:200:100
 1: 100 old1:100
 2: 100 old2:100
old1:100:100
 1: 100
old2:100:100
 1: 100

;--- input.ll
define void @caller() #0 !dbg !4 {
  call void @leaf(), !dbg !7
  call void @calling(), !dbg !8
  ret void
}

define void @leaf() #0 !dbg !5 {
  ret void
}

define void @calling() #0 !dbg !6 {
  call void @external(), !dbg !9
  ret void
}

declare void @external()

attributes #0 = { "use-sample-profile" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "caller", file: !1, line: 10, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = distinct !DISubprogram(name: "leaf", file: !1, line: 20, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!6 = distinct !DISubprogram(name: "calling", file: !1, line: 30, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!7 = !DILocation(line: 11, scope: !4)
!8 = !DILocation(line: 12, scope: !4)
!9 = !DILocation(line: 31, scope: !6)

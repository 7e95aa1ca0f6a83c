; Blocks inlined from a function without debug info do not take the counts of
; the caller's probes that have the same ids.

; RUN: split-file %s %t
; RUN: opt -S -passes=pseudo-probe,always-inline,sample-profile -sample-profile-file=%t/input.prof %t/input.ll | FileCheck %t/input.ll

;--- input.prof
f:4000:1000
 1: 1000
 2: 900
 3: 100
 4: 1000
 5: 1000
 !CFGChecksum: 281547593931412

;--- input.ll
; Probes 2 and 3 are the arms of a branch in both functions, but the profile
; says nothing of the branch in @nodebug.
; CHECK: br i1 %known, {{.*}} !prof ![[KNOWN:[0-9]+]]
; CHECK: br i1 %unknown, {{.*}} !prof ![[UNKNOWN:[0-9]+]]
; CHECK: ![[KNOWN]] = !{!"branch_weights", i32 900, i32 100}
; CHECK: ![[UNKNOWN]] = !{!"branch_weights", i32 500, i32 500}
define void @f(i1 %known, i1 %unknown) "use-sample-profile" !dbg !4 {
  br i1 %known, label %often, label %seldom

often:
  br label %join

seldom:
  br label %join

join:
  call void @nodebug(i1 %unknown), !dbg !5
  ret void
}

define internal void @nodebug(i1 %c) alwaysinline {
  br i1 %c, label %then, label %else

then:
  ret void

else:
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

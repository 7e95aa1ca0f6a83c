; A renamed function gets its old profile, although its symbol has a suffix.

; RUN: split-file %s %t
; RUN: opt -S -passes=pseudo-probe,sample-profile -sample-profile-file=%t/input.prof -salvage-unused-profile %t/input.ll | FileCheck %t/input.ll
; RUN: opt -S -passes=pseudo-probe,sample-profile -sample-profile-file=%t/base.prof -salvage-unused-profile %t/base.ll | FileCheck %t/base.ll

;--- input.prof
caller:5000:1000
 1: 1000
 2: old:4000
  1: 1000
  2: 1000
  3: 900
  4: 100
  5: 1000
  !CFGChecksum: 87762952997
 !CFGChecksum: 281479271677951

;--- input.ll
; CHECK: br i1 %c, label %hot, label %cold{{.*}} !prof ![[WEIGHTS:[0-9]+]]
; CHECK: ![[WEIGHTS]] = !{!"branch_weights", i32 900, i32 100}
define void @caller(i1 %c) "use-sample-profile" !dbg !4 {
  call void @new.llvm.123(i1 %c), !dbg !5
  ret void
}

define void @new.llvm.123(i1 %c) noinline "use-sample-profile" !dbg !6 {
  br label %test
test:
  br i1 %c, label %hot, label %cold
hot:
  br label %exit
cold:
  br label %exit
exit:
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "caller", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 2, scope: !4)
!6 = distinct !DISubprogram(name: "new", file: !1, line: 10, type: !3, spFlags: DISPFlagDefinition, unit: !0)

;--- base.prof
_Z1fv:4000:1000
 1: 1000
 !CFGChecksum: 4294967295
caller:2000:1000
 1: 1000
 2: 1000 _Z1fv:1000
 !CFGChecksum: 281479271677951

;--- base.ll
; Only the base name ties this function to its profile.
; CHECK: define void @_Z1fc.llvm.123() {{.*}}!prof ![[COUNT:[0-9]+]]
; CHECK: ![[COUNT]] = !{!"function_entry_count", i64 1000}
define void @caller() #0 !dbg !4 {
  call void @_Z1fc.llvm.123(), !dbg !5
  ret void
}

define void @_Z1fc.llvm.123() #0 !dbg !6 {
  ret void
}

attributes #0 = { noinline "use-sample-profile" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "caller", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 2, scope: !4)
!6 = distinct !DISubprogram(name: "_Z1fc", file: !1, line: 20, type: !3, spFlags: DISPFlagDefinition, unit: !0)

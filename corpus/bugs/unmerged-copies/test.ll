; Two copies of a call share one nested profile, whose entries count once.

; RUN: split-file %s %t
; RUN: opt -S -passes=sample-profile -sample-profile-merge-inlinee=false \
; RUN:   -sample-profile-file=%t/input.prof %t/input.ll | FileCheck %t/input.ll

;--- input.prof
caller:300:100
 1: 100
 3: 100
 2: callee:100
  1: 100
callee:10:10
 1: 10

;--- input.ll
; CHECK: define void @callee() {{.*}} !prof ![[ENTRY:[0-9]+]]
; CHECK: ![[ENTRY]] = !{!"function_entry_count", i64 111}
define void @caller(i1 %c) "use-sample-profile" !dbg !4 {
  br i1 %c, label %a, label %b, !dbg !5
a:
  call void @callee(), !dbg !6
  br label %end
b:
  call void @callee(), !dbg !6
  br label %end
end:
  ret void, !dbg !7
}

define void @callee() noinline "use-sample-profile" !dbg !8 {
  ret void, !dbg !9
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "caller", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 2, scope: !4)
!6 = !DILocation(line: 3, scope: !4)
!7 = !DILocation(line: 4, scope: !4)
!8 = distinct !DISubprogram(name: "callee", file: !1, line: 10, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!9 = !DILocation(line: 11, scope: !8)

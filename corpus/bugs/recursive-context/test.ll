; All contexts of a recursive function are merged into its base profile, even
; those that pass one call site twice.

; RUN: split-file %s %t
; RUN: opt -S -passes=sample-profile -sample-profile-file=%t/input.prof %t/input.ll | FileCheck %t/input.ll

;--- input.prof
[f]:1:1
 1: 1
[f:1 @ f]:20:20
 1: 20
[f:1 @ f:1 @ f]:300:300
 1: 300
[f:1 @ f:1 @ f:2 @ f]:4000:4000
 1: 4000

;--- input.ll
; CHECK: define void @f(){{.*}} !prof ![[ENTRY:[0-9]+]]
; CHECK: ![[ENTRY]] = !{!"function_entry_count", i64 4321}
define void @f() "use-sample-profile" !dbg !4 {
  call void @f(), !dbg !5
  call void @f(), !dbg !6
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
!6 = !DILocation(line: 3, scope: !4)

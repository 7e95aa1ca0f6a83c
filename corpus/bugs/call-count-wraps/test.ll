; A call count that does not fit in 32 bits saturates.

; RUN: split-file %s %t
; RUN: opt -S -passes=sample-profile -sample-profile-file=%t/input.prof %t/input.ll | FileCheck %t/input.ll
; RUN: opt -S -passes=pgo-icall-prom -icp-samplepgo %t/promote.ll | FileCheck %t/promote.ll

;--- input.prof
f:5000000000:5000000000
 1: 5000000000

;--- input.ll
; CHECK: call void @g(){{.*}} !prof ![[COUNT:[0-9]+]]
; CHECK: ![[COUNT]] = !{!"branch_weights", i32 -1}
define void @f() "use-sample-profile" !dbg !3 {
  call void @g(), !dbg !4
  ret void
}

declare void @g()

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 1, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, line: 1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocation(line: 2, scope: !3)

;--- promote.ll
; CHECK: call void @g(), !prof ![[COUNT:[0-9]+]]
; CHECK: ![[COUNT]] = !{!"branch_weights", i32 -1}
define void @f(ptr %p) {
  call void %p(), !prof !0
  ret void
}

define void @g() {
  ret void
}

!0 = !{!"VP", i32 0, i64 5000000000, i64 -5300342847281564238, i64 5000000000}

; The pre-inliner chose to inline all around the cycle a, b, c. Once a has grown
; by its own inlining, it is too large to be inlined into b.

; RUN: split-file %s %t
; RUN: opt -S -passes=sample-profile -sample-profile-file=%t/input.prof %t/input.ll | FileCheck %t/input.ll

;--- input.prof
a:9000:3000
 1: b:3000
  1: c:3000
   1: 3000
   !Attributes: 2
  !Attributes: 2
b:6000:2000
 1: c:2000
  1: a:2000
   1: 2000
   !Attributes: 2
  !Attributes: 2
c:3000:1000
 1: a:1000
  1: b:1000
   1: 1000
   !Attributes: 2
  !Attributes: 2

;--- input.ll
; CHECK-LABEL: define void @a()
; CHECK-COUNT-125: call void @a()
; CHECK-NEXT: ret void
define void @a() "use-sample-profile" !dbg !4 {
  call void @b(), !dbg !5
  call void @b(), !dbg !5
  call void @b(), !dbg !5
  call void @b(), !dbg !5
  call void @b(), !dbg !5
  ret void
}

; CHECK-LABEL: define void @b()
; CHECK-COUNT-25: call void @a()
; CHECK-NEXT: ret void
define void @b() "use-sample-profile" !dbg !6 {
  call void @c(), !dbg !7
  call void @c(), !dbg !7
  call void @c(), !dbg !7
  call void @c(), !dbg !7
  call void @c(), !dbg !7
  ret void
}

define void @c() "use-sample-profile" !dbg !8 {
  call void @a(), !dbg !9
  call void @a(), !dbg !9
  call void @a(), !dbg !9
  call void @a(), !dbg !9
  call void @a(), !dbg !9
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 1, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "a", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 2, scope: !4)
!6 = distinct !DISubprogram(name: "b", file: !1, line: 11, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!7 = !DILocation(line: 12, scope: !6)
!8 = distinct !DISubprogram(name: "c", file: !1, line: 21, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!9 = !DILocation(line: 22, scope: !8)

; Neither the sample loader nor pgo-icall-prom promotes an authenticated call.

; RUN: split-file %s %t
; RUN: opt -passes=sample-profile -sample-profile-file=%t/inlined.prof -S %t/a.ll | FileCheck %s
; RUN: opt -passes=sample-profile,pgo-icall-prom -icp-samplepgo -sample-profile-file=%t/called.prof -S %t/a.ll | FileCheck %s

; CHECK-LABEL: define void @authenticated(
; CHECK-NEXT:  call void %p() [ "ptrauth"(i32 0, i64 0) ]
; CHECK-NEXT:  ret void
; CHECK-LABEL: define void @plain(
; CHECK-NEXT:  icmp eq ptr %p, @leaf

;--- inlined.prof
authenticated:1000:1000
 1: leaf:1000
  1: 1000
plain:1000:1000
 1: leaf:1000
  1: 1000
;--- called.prof
authenticated:1000:1000
 1: 1000 leaf:1000
plain:1000:1000
 1: 1000 leaf:1000
;--- a.ll
define void @authenticated(ptr %p) "use-sample-profile" !dbg !4 {
  call void %p() [ "ptrauth"(i32 0, i64 0) ], !dbg !5
  ret void
}

define void @plain(ptr %p) "use-sample-profile" !dbg !6 {
  call void %p(), !dbg !7
  ret void
}

define void @leaf() "use-sample-profile" !dbg !8 {
  ret void, !dbg !9
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 1, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "authenticated", linkageName: "authenticated", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 2, scope: !4)
!6 = distinct !DISubprogram(name: "plain", linkageName: "plain", file: !1, line: 10, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!7 = !DILocation(line: 11, scope: !6)
!8 = distinct !DISubprogram(name: "leaf", linkageName: "leaf", file: !1, line: 20, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!9 = !DILocation(line: 21, scope: !8)

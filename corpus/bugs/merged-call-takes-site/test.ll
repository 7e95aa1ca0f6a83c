; A call that is merged from two inlined copies does not take their call site's probe.

; RUN: opt -passes='pseudo-probe,function(callsite-splitting),ipsccp,cgscc(inline),function(simplifycfg<sink-common-insts>)' \
; RUN:   -force-specialization -funcspec-for-literal-constant -S %s | FileCheck %s

; CHECK-LABEL: define void @f(
; CHECK:       call void @leaf({{.*}} !dbg [[AT:![0-9]+]]
; CHECK:       [[F:![0-9]+]] = distinct !DISubprogram(name: "f",
; CHECK:       [[AT]] = !DILocation(line: 0, scope: [[F]])
define void @f(i1 %c) !dbg !4 {
  br i1 %c, label %left, label %right, !dbg !5
left:
  br label %join, !dbg !5
right:
  br label %join, !dbg !5
join:
  %x = phi i32 [ 0, %left ], [ 1, %right ]
  call void @inlined(i32 %x), !dbg !6
  ret void, !dbg !5
}

define void @inlined(i32 %x) !dbg !7 {
  call void @leaf(i32 %x), !dbg !8
  ret void, !dbg !8
}

declare void @leaf(i32)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 1, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "f", linkageName: "f", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 2, scope: !4)
!6 = !DILocation(line: 3, scope: !4)
!7 = distinct !DISubprogram(name: "inlined", linkageName: "inlined", file: !1, line: 10, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!8 = !DILocation(line: 11, scope: !7)

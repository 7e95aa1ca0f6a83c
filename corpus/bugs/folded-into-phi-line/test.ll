; The copy inside the loop must not have the line after it.
; RUN: opt -S -passes='instcombine' %s | FileCheck %s

; CHECK: mul i32 %loaded, 7{{$}}

target triple = "x86_64-unknown-linux-gnu"

define i32 @f(i32 %x) !dbg !4 {
entry:
  br label %loop, !dbg !5
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %odd = trunc i32 %i to i1, !dbg !6
  br i1 %odd, label %then, label %latch, !dbg !6
then:
  %loaded = load volatile i32, ptr @v, !dbg !7
  br label %latch, !dbg !7
latch:
  %r = phi i32 [ 1, %loop ], [ %loaded, %then ]
  %next = add i32 %i, 1, !dbg !8
  %more = icmp ult i32 %next, 20, !dbg !8
  br i1 %more, label %loop, label %done, !dbg !8
done:
  %product = mul i32 %r, 7, !dbg !9
  ret i32 %product, !dbg !10
}

@v = global i32 0

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug, debugInfoForProfiling: true)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "f", file: !1, line: 1, scopeLine: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 2, scope: !4)
!6 = !DILocation(line: 3, scope: !4)
!7 = !DILocation(line: 4, scope: !4)
!8 = !DILocation(line: 5, scope: !4)
!9 = !DILocation(line: 6, scope: !4)
!10 = !DILocation(line: 7, scope: !4)

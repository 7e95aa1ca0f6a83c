target triple = "x86_64-unknown-linux-gnu"

define i32 @f(i32 %x) !dbg !4 {
entry:
  %slot = alloca i32
  store i32 5, ptr %slot, !dbg !5
  br label %loop, !dbg !6
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %old = load i32, ptr %slot, !dbg !7
  %even = icmp ne i32 %i, %x, !dbg !7
  br i1 %even, label %latch, label %then, !dbg !7
then:
  store i32 %i, ptr %slot, !dbg !8
  br label %latch, !dbg !8
latch:
  call void @use(i32 %old), !dbg !9
  %next = add i32 %i, 1, !dbg !10
  %more = icmp ult i32 %next, 20, !dbg !10
  br i1 %more, label %loop, label %done, !dbg !10
done:
  ret i32 %old, !dbg !11
}

define i32 @main() !dbg !12 {
entry:
  br label %loop, !dbg !13
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %r = call i32 @f(i32 %i), !dbg !14
  %next = add i32 %i, 1, !dbg !15
  %more = icmp ult i32 %next, 10, !dbg !15
  br i1 %more, label %loop, label %done, !dbg !15
done:
  ret i32 0, !dbg !16
}

declare void @use(i32)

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
!11 = !DILocation(line: 8, scope: !4)
!12 = distinct !DISubprogram(name: "main", file: !1, line: 50, scopeLine: 50, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!13 = !DILocation(line: 51, scope: !12)
!14 = !DILocation(line: 52, scope: !12)
!15 = !DILocation(line: 53, scope: !12)
!16 = !DILocation(line: 54, scope: !12)

target triple = "x86_64-unknown-linux-gnu"

define i32 @f(i32 %x) !dbg !4 {
entry:
  %large = icmp sgt i32 %x, 5, !dbg !5
  br i1 %large, label %first, label %test, !dbg !5
first:
  call void @a(), !dbg !6
  br label %out, !dbg !7
test:
  %five = icmp eq i32 %x, 5, !dbg !8
  br i1 %five, label %second, label %third, !dbg !8
second:
  call void @b(), !dbg !9
  br label %out, !dbg !10
third:
  %loaded = load volatile i32, ptr @v, !dbg !11
  br label %out, !dbg !11
out:
  %r = phi i32 [ 7, %first ], [ 7, %second ], [ %loaded, %third ]
  call void @a(), !dbg !12
  ret i32 %r, !dbg !13
}

define i32 @main() !dbg !14 {
entry:
  br label %loop, !dbg !15
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %r = call i32 @f(i32 6), !dbg !16
  %next = add i32 %i, 1, !dbg !17
  %more = icmp ult i32 %next, 100, !dbg !17
  br i1 %more, label %loop, label %done, !dbg !17
done:
  ret i32 0, !dbg !18
}

declare void @a()
declare void @b()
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
!11 = !DILocation(line: 8, scope: !4)
!12 = !DILocation(line: 9, scope: !4)
!13 = !DILocation(line: 10, scope: !4)
!14 = distinct !DISubprogram(name: "main", file: !1, line: 50, scopeLine: 50, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!15 = !DILocation(line: 51, scope: !14)
!16 = !DILocation(line: 52, scope: !14)
!17 = !DILocation(line: 53, scope: !14)
!18 = !DILocation(line: 54, scope: !14)

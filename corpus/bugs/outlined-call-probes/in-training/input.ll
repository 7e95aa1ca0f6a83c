target triple = "x86_64-unknown-linux-gnu"

define void @f(i1 %c) !dbg !4 {
entry:
  br i1 %c, label %work, label %done, !dbg !5
work:
  call void @g(), !dbg !6
  call void @h(), !dbg !6
  br label %done, !dbg !6
done:
  ret void, !dbg !7
}

define void @g() noinline !dbg !8 {
  store volatile i32 1, ptr @v, !dbg !9
  ret void, !dbg !10
}

define internal void @h() alwaysinline !dbg !11 {
  store volatile i32 2, ptr @v, !dbg !12
  ret void, !dbg !13
}

define i32 @main() !dbg !14 {
entry:
  br label %loop, !dbg !15
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @f(i1 true), !dbg !16
  %next = add i32 %i, 1, !dbg !17
  %more = icmp ult i32 %next, 100, !dbg !17
  br i1 %more, label %loop, label %done, !dbg !17
done:
  ret i32 0, !dbg !18
}

@v = global i32 0

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "f", file: !1, line: 1, scopeLine: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 2, scope: !4)
!6 = !DILocation(line: 3, scope: !4)
!7 = !DILocation(line: 4, scope: !4)
!8 = distinct !DISubprogram(name: "g", file: !1, line: 10, scopeLine: 10, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!9 = !DILocation(line: 11, scope: !8)
!10 = !DILocation(line: 12, scope: !8)
!11 = distinct !DISubprogram(name: "h", file: !1, line: 20, scopeLine: 20, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!12 = !DILocation(line: 21, scope: !11)
!13 = !DILocation(line: 22, scope: !11)
!14 = distinct !DISubprogram(name: "main", file: !1, line: 50, scopeLine: 50, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!15 = !DILocation(line: 51, scope: !14)
!16 = !DILocation(line: 52, scope: !14)
!17 = !DILocation(line: 53, scope: !14)
!18 = !DILocation(line: 54, scope: !14)

target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p) !dbg !4 {
entry:
  br label %loop
loop:
  %v = load volatile i32, ptr %p, !dbg !5
  %less = sub i32 %v, 1, !dbg !5
  store volatile i32 %less, ptr %p, !dbg !5
  %more = icmp ne i32 %less, 0, !dbg !6
  br i1 %more, label %loop, label %done, !dbg !6
done:
  ret void, !dbg !7
}

define i32 @main() !dbg !8 {
  call void @f(ptr @left), !dbg !9
  ret i32 0, !dbg !10
}

@left = global i32 100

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
!8 = distinct !DISubprogram(name: "main", file: !1, line: 10, scopeLine: 10, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!9 = !DILocation(line: 11, scope: !8)
!10 = !DILocation(line: 12, scope: !8)

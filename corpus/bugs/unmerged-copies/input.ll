target triple = "x86_64-unknown-linux-gnu"

define void @caller(i1 %c) "use-sample-profile" !dbg !4 {
  br i1 %c, label %a, label %b, !dbg !5
a:
  call void @callee(), !dbg !6
  br label %end
b:
  call void @callee(), !dbg !6
  br label %end
end:
  ret void, !dbg !7
}

define void @callee() noinline "use-sample-profile" !dbg !8 {
  ret void, !dbg !9
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "caller", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 2, scope: !4)
!6 = !DILocation(line: 3, scope: !4)
!7 = !DILocation(line: 4, scope: !4)
!8 = distinct !DISubprogram(name: "callee", file: !1, line: 10, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!9 = !DILocation(line: 11, scope: !8)

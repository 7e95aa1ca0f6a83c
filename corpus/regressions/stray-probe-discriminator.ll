; The second call has a call probe's discriminator in a module without probes.
; LLVM 16 looks for its samples at line 2, and LLVM 19 at 2.1.
target triple = "x86_64-unknown-linux-gnu"
declare void @sink(i32)
define void @f(i1 %c) "use-sample-profile" !dbg !10 {
entry:
  call void @sink(i32 0), !dbg !DILocation(line: 11, scope: !10)
  br i1 %c, label %then, label %else, !dbg !DILocation(line: 11, scope: !10)
then:
  call void @sink(i32 1), !dbg !DILocation(line: 12, scope: !11)
  br label %end
else:
  call void @sink(i32 2), !dbg !DILocation(line: 13, scope: !10)
  br label %end
end:
  ret void
}
define void @g() "use-sample-profile" !dbg !20 {
  call void @sink(i32 3), !dbg !DILocation(line: 21, scope: !20)
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!4}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: ".")
!3 = !DISubroutineType(types: !{})
!4 = !{i32 1, !"Debug Info Version", i32 3}
!10 = distinct !DISubprogram(name: "f", scope: !1, file: !1, line: 10, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!11 = !DILexicalBlockFile(scope: !10, file: !1, discriminator: 15)
!20 = distinct !DISubprogram(name: "g", scope: !1, file: !1, line: 20, type: !3, spFlags: DISPFlagDefinition, unit: !0)

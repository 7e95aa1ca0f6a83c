target triple = "x86_64-unknown-linux-gnu"

define void @f() personality ptr @personality !dbg !3 {
  invoke void @risky() to label %done unwind label %handler, !dbg !6

handler:
  %caught = landingpad { ptr, i32 } cleanup
  call void @g(), !dbg !7
  ret void

done:
  ret void
}

define internal void @g() alwaysinline !dbg !5 {
  call void @risky(), !dbg !9
  ret void
}

declare void @risky()
declare i32 @personality(...)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, line: 1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: null)
!5 = distinct !DISubprogram(name: "g", file: !1, line: 10, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!6 = !DILocation(line: 2, scope: !3)
!7 = !DILocation(line: 3, scope: !8)
!8 = !DILexicalBlockFile(scope: !3, file: !1, discriminator: 16)
!9 = !DILocation(line: 11, scope: !5)

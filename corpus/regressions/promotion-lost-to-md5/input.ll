target triple = "x86_64-unknown-linux-gnu"

define void @caller.__uniq.1(ptr %pointer) #0 !dbg !3 {
entry:
  call void %pointer(), !dbg !4
  ret void
}

define void @target() #0 !dbg !5 {
entry:
  ret void, !dbg !6
}

attributes #0 = { "use-sample-profile" "sample-profile-suffix-elision-policy"="selected" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 1, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "caller", linkageName: "caller.__uniq.1", file: !1, line: 1, type: !7, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocation(line: 2, scope: !3)
!5 = distinct !DISubprogram(name: "target", file: !1, line: 10, type: !7, spFlags: DISPFlagDefinition, unit: !0)
!6 = !DILocation(line: 11, scope: !5)
!7 = !DISubroutineType(types: !{})

target triple = "x86_64-unknown-linux-gnu"

define void @top(ptr %pointer) #0 !dbg !4 {
entry:
  call void @middle(ptr %pointer), !dbg !5
  ret void, !dbg !6
}

define void @middle(ptr %pointer) #0 personality ptr @personality !dbg !7 {
entry:
  store volatile i32 0, ptr %pointer, !dbg !8
  invoke void @caller(ptr %pointer) to label %done unwind label %pad, !dbg !9

pad:
  %thrown = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %thrown

done:
  ret void
}

define void @caller(ptr %pointer) #0 !dbg !10 {
entry:
  store volatile i32 1, ptr %pointer, !dbg !11
  call void %pointer(), !dbg !12
  ret void
}

define void @target() #0 !dbg !13 {
entry:
  ret void, !dbg !14
}

declare i32 @personality(...)

attributes #0 = { "use-sample-profile" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 1, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "top", file: !1, line: 10, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 11, scope: !4)
!6 = !DILocation(line: 12, scope: !4)
!7 = distinct !DISubprogram(name: "middle", file: !1, line: 20, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!8 = !DILocation(line: 21, scope: !7)
!9 = !DILocation(line: 22, scope: !7)
!10 = distinct !DISubprogram(name: "caller", file: !1, line: 30, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!11 = !DILocation(line: 31, scope: !10)
!12 = !DILocation(line: 32, scope: !10)
!13 = distinct !DISubprogram(name: "target", file: !1, line: 40, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!14 = !DILocation(line: 41, scope: !13)

define void @caller() #0 !dbg !4 {
  call void @_Z1fc(), !dbg !5
  call void @_Z1fd(), !dbg !7
  call void @_Z1ff(), !dbg !9
  call void @_Z1fi(), !dbg !11
  call void @_Z1gc(), !dbg !13
  call void @_Z1gd(), !dbg !15
  call void @_Z1gf(), !dbg !17
  call void @_Z1gi(), !dbg !19
  call void @_Z1hc(), !dbg !21
  call void @_Z1hd(), !dbg !23
  call void @_Z1hf(), !dbg !25
  call void @_Z1hi(), !dbg !27
  ret void
}

define void @_Z1fc() #0 !dbg !6 {
  ret void
}

define void @_Z1fd() #0 !dbg !8 {
  ret void
}

define void @_Z1ff() #0 !dbg !10 {
  ret void
}

define void @_Z1fi() #0 !dbg !12 {
  ret void
}

define void @_Z1gc() #0 !dbg !14 {
  ret void
}

define void @_Z1gd() #0 !dbg !16 {
  ret void
}

define void @_Z1gf() #0 !dbg !18 {
  ret void
}

define void @_Z1gi() #0 !dbg !20 {
  ret void
}

define void @_Z1hc() #0 !dbg !22 {
  ret void
}

define void @_Z1hd() #0 !dbg !24 {
  ret void
}

define void @_Z1hf() #0 !dbg !26 {
  ret void
}

define void @_Z1hi() #0 !dbg !28 {
  ret void
}

attributes #0 = { noinline "use-sample-profile" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "caller", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 2, scope: !4)
!6 = distinct !DISubprogram(name: "_Z1fc", file: !1, line: 20, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!7 = !DILocation(line: 3, scope: !4)
!8 = distinct !DISubprogram(name: "_Z1fd", file: !1, line: 30, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!9 = !DILocation(line: 4, scope: !4)
!10 = distinct !DISubprogram(name: "_Z1ff", file: !1, line: 40, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!11 = !DILocation(line: 5, scope: !4)
!12 = distinct !DISubprogram(name: "_Z1fi", file: !1, line: 50, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!13 = !DILocation(line: 6, scope: !4)
!14 = distinct !DISubprogram(name: "_Z1gc", file: !1, line: 60, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!15 = !DILocation(line: 7, scope: !4)
!16 = distinct !DISubprogram(name: "_Z1gd", file: !1, line: 70, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!17 = !DILocation(line: 8, scope: !4)
!18 = distinct !DISubprogram(name: "_Z1gf", file: !1, line: 80, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!19 = !DILocation(line: 9, scope: !4)
!20 = distinct !DISubprogram(name: "_Z1gi", file: !1, line: 90, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!21 = !DILocation(line: 10, scope: !4)
!22 = distinct !DISubprogram(name: "_Z1hc", file: !1, line: 100, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!23 = !DILocation(line: 11, scope: !4)
!24 = distinct !DISubprogram(name: "_Z1hd", file: !1, line: 110, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!25 = !DILocation(line: 12, scope: !4)
!26 = distinct !DISubprogram(name: "_Z1hf", file: !1, line: 120, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!27 = !DILocation(line: 13, scope: !4)
!28 = distinct !DISubprogram(name: "_Z1hi", file: !1, line: 130, type: !3, spFlags: DISPFlagDefinition, unit: !0)

define void @f0(ptr %a0) #0 !dbg !3 {
  call void %a0(i32 0), !dbg !5
  ret void
}

define void @f4() #0 {
  call void @f5(i32 0), !dbg !7
  ret void
}

define void @f5(i32 %x) #0 !dbg !8 {
  br i1 false, label %bb0, label %bb1

bb0:
  call void @external1(), !dbg !9
  ret void

bb1:
  call void @external2(), !dbg !10
  ret void
}

declare void @external1()
declare void @external2()
attributes #0 = { "use-sample-profile" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f0", scope: !1, file: !1, line: 10, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: null)
!5 = !DILocation(line: 18, scope: !3)
!6 = distinct !DISubprogram(name: "f4", scope: !1, file: !1, line: 4010, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!7 = !DILocation(line: 4012, scope: !6)
!8 = distinct !DISubprogram(name: "f5", scope: !1, file: !1, line: 5010, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!9 = !DILocation(line: 5013, scope: !8)
!10 = !DILocation(line: 5014, scope: !8)

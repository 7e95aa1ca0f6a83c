target triple = "x86_64-unknown-linux-gnu"
@io = external global i32
@data = external global i32
@pointer = external global ptr
define void @f0(i32 %x) #0 !dbg !6 {
b0:
  store volatile i32 0, ptr @io, !dbg !7
  call void @external0(i32 %x), !dbg !8
  store volatile i32 13, ptr @io, !dbg !9
  br label %b1, !dbg !9
b1:
  ret void, !dbg !10
}
declare void @external0(i32)
declare void @external1(i32)
declare void @external2(i32)
declare i32 @__gxx_personality_v0(...)
declare void @llvm.donothing()
declare void @llvm.sideeffect()
attributes #0 = { "use-sample-profile" }
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!4, !5}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly, debugInfoForProfiling: true)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{}
!3 = !DISubroutineType(types: !2)
!4 = !{i32 2, !"Debug Info Version", i32 3}
!5 = !{i32 2, !"Dwarf Version", i32 4}
!6 = distinct !DISubprogram(name: "f0", scope: !1, file: !1, line: 10, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!7 = !DILocation(line: 11, scope: !6)
!8 = !DILocation(line: 12, scope: !6)
!9 = !DILocation(line: 13, scope: !6)
!10 = !DILocation(line: 14, scope: !6)

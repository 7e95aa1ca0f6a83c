target triple = "x86_64-unknown-linux-gnu"
@io = external global i32
@data = external global i32
@pointer = external global ptr
define void @f0(i32 %x) #0 !dbg !6 {
b0:
  store volatile i32 0, ptr @io, !dbg !7
  store volatile i32 0, ptr @io, !dbg !8
  call void @f1(i32 %x), !dbg !9
  store volatile i32 14, ptr @io, !dbg !10
  br label %b1, !dbg !10
b1:
  ret void, !dbg !11
}
define void @f1(i32 %x) #1 !dbg !12 {
b0:
  store volatile i32 1, ptr @io, !dbg !13
  %p0 = load volatile ptr, ptr @pointer, !dbg !14
  call void %p0(i32 %x), !dbg !14
  store volatile i32 1013, ptr @io, !dbg !15
  br label %b1, !dbg !15
b1:
  ret void, !dbg !16
}
define void @f2(i32 %x) #2 !dbg !17 {
b0:
  store volatile i32 2, ptr @io, !dbg !18
  store volatile i32 2012, ptr @io, !dbg !19
  br label %b1, !dbg !19
b1:
  ret void, !dbg !20
}
declare void @external0(i32)
declare void @external1(i32)
declare void @external2(i32)
declare i32 @__gxx_personality_v0(...)
declare void @llvm.donothing()
declare void @llvm.sideeffect()
attributes #0 = { "use-sample-profile" }
attributes #1 = { "use-sample-profile" }
attributes #2 = { "use-sample-profile" }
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
!11 = !DILocation(line: 15, scope: !6)
!12 = distinct !DISubprogram(name: "f1", scope: !1, file: !1, line: 1010, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!13 = !DILocation(line: 1011, scope: !12)
!14 = !DILocation(line: 1012, scope: !12)
!15 = !DILocation(line: 1013, scope: !12)
!16 = !DILocation(line: 1014, scope: !12)
!17 = distinct !DISubprogram(name: "f2", scope: !1, file: !1, line: 2010, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!18 = !DILocation(line: 2011, scope: !17)
!19 = !DILocation(line: 2012, scope: !17)
!20 = !DILocation(line: 2013, scope: !17)

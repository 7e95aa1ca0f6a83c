target triple = "x86_64-unknown-linux-gnu"
@io = external global i32
@data = external global i32
@pointer = external global ptr
define void @f0(i32 %x) #0 !dbg !6 {
b0:
  store volatile i32 0, ptr @io, !dbg !7
  %v0 = load volatile i32, ptr @io, !dbg !8
  %c1 = icmp eq i32 %v0, 0, !dbg !8
  br i1 %c1, label %edge2, label %edge3, !dbg !8
edge2:
  store volatile i32 13, ptr @io, !dbg !9
  br label %b2, !dbg !9
edge3:
  store volatile i32 14, ptr @io, !dbg !10
  br label %b1, !dbg !10
b1:
  store volatile i32 15, ptr @io, !dbg !11
  br label %b2, !dbg !11
b2:
  call void @external0(i32 %x), !dbg !12
  %v4 = load volatile i32, ptr @io, !dbg !13
  %c5 = icmp eq i32 %v4, 0, !dbg !13
  br i1 %c5, label %edge6, label %edge7, !dbg !13
edge6:
  store volatile i32 18, ptr @io, !dbg !14
  br label %b1, !dbg !14
edge7:
  store volatile i32 19, ptr @io, !dbg !15
  br label %b3, !dbg !15
b3:
  ret void, !dbg !16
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
!11 = !DILocation(line: 15, scope: !6)
!12 = !DILocation(line: 16, scope: !6)
!13 = !DILocation(line: 17, scope: !6)
!14 = !DILocation(line: 18, scope: !6)
!15 = !DILocation(line: 19, scope: !6)
!16 = !DILocation(line: 20, scope: !6)

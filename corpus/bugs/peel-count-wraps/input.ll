target triple = "aarch64-unknown-linux-gnu"
@io = external global i32
@data = external global i32
@pointer = external global ptr
define void @_ZN3old2f1Ei(i32 %x) #1 !dbg !6 {
b0:
  store volatile i32 1, ptr @io, !dbg !7
  %v0 = load volatile i32, ptr @io, !dbg !8
  %c1 = icmp eq i32 %v0, 1, !dbg !8
  br i1 %c1, label %edge2, label %edge3, !dbg !8
edge2:
  store volatile i32 1013, ptr @io, !dbg !9
  br label %b2, !dbg !9
edge3:
  store volatile i32 1014, ptr @io, !dbg !10
  br label %b1, !dbg !10
b1:
  %v4 = load volatile i32, ptr @io, !dbg !11
  %c5 = icmp eq i32 %v4, 0, !dbg !11
  br i1 %c5, label %edge6, label %edge7, !dbg !11
edge6:
  store volatile i32 1016, ptr @io, !dbg !12
  br label %b1, !dbg !12
edge7:
  store volatile i32 1017, ptr @io, !dbg !13
  br label %b2, !dbg !13
b2:
  ret void, !dbg !14
}
declare void @external0(i32)
declare void @external1(i32)
declare void @external2(i32)
declare i32 @__gxx_personality_v0(...)
declare void @llvm.donothing()
declare void @llvm.sideeffect()
attributes #1 = { "use-sample-profile" }
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!4, !5}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly, debugInfoForProfiling: true)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{}
!3 = !DISubroutineType(types: !2)
!4 = !{i32 2, !"Debug Info Version", i32 3}
!5 = !{i32 2, !"Dwarf Version", i32 4}
!6 = distinct !DISubprogram(name: "f1", linkageName: "_ZN3old2f1Ei", scope: !1, file: !1, line: 1010, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!7 = !DILocation(line: 1011, scope: !6)
!8 = !DILocation(line: 1012, scope: !6)
!9 = !DILocation(line: 1013, scope: !6)
!10 = !DILocation(line: 1014, scope: !6)
!11 = !DILocation(line: 1015, scope: !6)
!12 = !DILocation(line: 1016, scope: !6)
!13 = !DILocation(line: 1017, scope: !6)
!14 = !DILocation(line: 1018, scope: !6)

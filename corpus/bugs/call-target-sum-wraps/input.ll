target triple = "x86_64-unknown-linux-gnu"
@io = external global i32
@data = external global i32
@pointer = external global ptr
define void @f0(i32 %x) #0 !dbg !6 {
b0:
  store volatile i32 0, ptr @io, !dbg !7
  %p0 = load volatile ptr, ptr @pointer, !dbg !8
  call void %p0(i32 %x), !dbg !8
  store volatile i32 13, ptr @io, !dbg !9
  br label %b1, !dbg !9
b1:
  call void @f1(i32 %x), !dbg !10
  store volatile i32 15, ptr @io, !dbg !11
  br label %b2, !dbg !11
b2:
  ret void, !dbg !12
}
define void @f1(i32 %x) #1 !dbg !13 {
b0:
  store volatile i32 1, ptr @io, !dbg !14
  %p0 = load volatile ptr, ptr @pointer, !dbg !15
  call void %p0(i32 %x), !dbg !15
  %v1 = load volatile i32, ptr @io, !dbg !16
  %c2 = icmp eq i32 %v1, 0, !dbg !16
  br i1 %c2, label %edge3, label %edge4, !dbg !16
edge3:
  store volatile i32 1014, ptr @io, !dbg !17
  br label %b1, !dbg !17
edge4:
  store volatile i32 1015, ptr @io, !dbg !18
  br label %b2, !dbg !18
b1:
  %v5 = load volatile i32, ptr @io, !dbg !19
  %c6 = icmp eq i32 %v5, 0, !dbg !19
  br i1 %c6, label %edge7, label %edge8, !dbg !19
edge7:
  store volatile i32 1017, ptr @io, !dbg !20
  br label %b2, !dbg !20
edge8:
  store volatile i32 1018, ptr @io, !dbg !21
  br label %b1, !dbg !21
b2:
  ret void, !dbg !22
}
declare void @external0(i32)
declare void @external1(i32)
declare void @external2(i32)
declare i32 @__gxx_personality_v0(...)
declare void @llvm.donothing()
declare void @llvm.sideeffect()
attributes #0 = { "use-sample-profile" }
attributes #1 = { "use-sample-profile" }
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
!13 = distinct !DISubprogram(name: "f1", scope: !1, file: !1, line: 1010, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!14 = !DILocation(line: 1011, scope: !13)
!15 = !DILocation(line: 1012, scope: !13)
!16 = !DILocation(line: 1013, scope: !13)
!17 = !DILocation(line: 1014, scope: !13)
!18 = !DILocation(line: 1015, scope: !13)
!19 = !DILocation(line: 1016, scope: !13)
!20 = !DILocation(line: 1017, scope: !13)
!21 = !DILocation(line: 1018, scope: !13)
!22 = !DILocation(line: 1019, scope: !13)

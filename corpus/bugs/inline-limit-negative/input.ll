target triple = "x86_64-unknown-linux-gnu"
@io = external global i32
@data = external global i32
@pointer = external global ptr
define void @f0.part.0(i32 %x) #0 !dbg !6 {
b0:
  store volatile i32 0, ptr @io, !dbg !7
  call void @external1(i32 %x), !dbg !8
  %v0 = load volatile i32, ptr @io, !dbg !9
  %c1 = icmp eq i32 %v0, 0, !dbg !9
  br i1 %c1, label %edge2, label %edge3, !dbg !9
edge2:
  store volatile i32 14, ptr @io, !dbg !10
  br label %b1, !dbg !10
edge3:
  store volatile i32 15, ptr @io, !dbg !11
  br label %b3, !dbg !11
b1:
  call void @f3(i32 %x), !dbg !12
  store i32 1, ptr @data, !dbg !13
  %v4 = load volatile i32, ptr @io, !dbg !14
  switch i32 %v4, label %edge5 [
    i32 1, label %edge6
    i32 2, label %edge7
    i32 3, label %edge7
    i32 4, label %edge5
  ], !dbg !14
edge5:
  store volatile i32 19, ptr @io, !dbg !15
  br label %b3, !dbg !15
edge6:
  store volatile i32 20, ptr @io, !dbg !16
  br label %b2, !dbg !16
edge7:
  store volatile i32 21, ptr @io, !dbg !17
  br label %b4, !dbg !17
b2:
  %v8 = load volatile i32, ptr @io, !dbg !18
  %c9 = icmp eq i32 %v8, 0, !dbg !18
  br i1 %c9, label %edge10, label %edge11, !dbg !18
edge10:
  store volatile i32 23, ptr @io, !dbg !19
  br label %b4, !dbg !19
edge11:
  store volatile i32 24, ptr @io, !dbg !20
  br label %b3, !dbg !20
b3:
  %v12 = load volatile i32, ptr @io, !dbg !21
  switch i32 %v12, label %edge13 [
    i32 1, label %edge14
    i32 2, label %edge15
    i32 3, label %edge15
  ], !dbg !21
edge13:
  store volatile i32 26, ptr @io, !dbg !22
  br label %b4, !dbg !22
edge14:
  store volatile i32 27, ptr @io, !dbg !23
  br label %b3, !dbg !23
edge15:
  store volatile i32 28, ptr @io, !dbg !24
  br label %b1, !dbg !24
b4:
  ret void, !dbg !25
}
define weak void @f1(i32 %x) #1 !dbg !26 {
b0:
  store volatile i32 1, ptr @io, !dbg !27
  store i32 0, ptr @data, !dbg !28
  call void @f2.part.0(i32 %x), !dbg !29
  %v0 = load volatile i32, ptr @io, !dbg !30
  %c1 = icmp eq i32 %v0, 1, !dbg !30
  br i1 %c1, label %edge2, label %edge2, !dbg !30
edge2:
  store volatile i32 1015, ptr @io, !dbg !31
  br label %b1, !dbg !31
b1:
  ret void, !dbg !32
}
define available_externally void @f2.part.0(i32 %x) #2 !dbg !33 {
b0:
  store volatile i32 2, ptr @io, !dbg !34
  %v0 = load volatile i32, ptr @io, !dbg !35
  %c1 = icmp eq i32 %v0, 1, !dbg !35
  br i1 %c1, label %edge2, label %edge3, !dbg !35
edge2:
  store volatile i32 2013, ptr @io, !dbg !36
  br label %b1, !dbg !36
edge3:
  store volatile i32 2014, ptr @io, !dbg !37
  br label %b2, !dbg !37
b1:
  call void @external2(i32 %x), !dbg !38
  %v4 = load volatile i32, ptr @io, !dbg !39
  switch i32 %v4, label %edge5 [
    i32 1, label %edge5
    i32 2, label %edge5
    i32 3, label %edge6
  ], !dbg !39
edge5:
  store volatile i32 2017, ptr @io, !dbg !40
  br label %b1, !dbg !40
edge6:
  store volatile i32 2018, ptr @io, !dbg !41
  br label %b2, !dbg !41
b2:
  ret void, !dbg !42
}
define linkonce_odr void @f3(i32 %x) #3 !dbg !43 {
b0:
  store volatile i32 3, ptr @io, !dbg !44
  store i32 0, ptr @data, !dbg !45
  store volatile i32 3013, ptr @io, !dbg !46
  br label %b1, !dbg !46
b1:
  ret void, !dbg !47
}
declare void @external0(i32)
declare void @external1(i32)
declare void @external2(i32)
declare i32 @__gxx_personality_v0(...)
declare void @llvm.donothing()
declare void @llvm.sideeffect()
attributes #0 = { "use-sample-profile" "sample-profile-suffix-elision-policy"="selected" }
attributes #1 = { "use-sample-profile" }
attributes #2 = { "use-sample-profile" "sample-profile-suffix-elision-policy"="selected" }
attributes #3 = { "use-sample-profile" }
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
!17 = !DILocation(line: 21, scope: !6)
!18 = !DILocation(line: 22, scope: !6)
!19 = !DILocation(line: 23, scope: !6)
!20 = !DILocation(line: 24, scope: !6)
!21 = !DILocation(line: 25, scope: !6)
!22 = !DILocation(line: 26, scope: !6)
!23 = !DILocation(line: 27, scope: !6)
!24 = !DILocation(line: 28, scope: !6)
!25 = !DILocation(line: 29, scope: !6)
!26 = distinct !DISubprogram(name: "f1", scope: !1, file: !1, line: 1010, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!27 = !DILocation(line: 1011, scope: !26)
!28 = !DILocation(line: 1012, scope: !26)
!29 = !DILocation(line: 1013, scope: !26)
!30 = !DILocation(line: 1014, scope: !26)
!31 = !DILocation(line: 1015, scope: !26)
!32 = !DILocation(line: 1016, scope: !26)
!33 = distinct !DISubprogram(name: "f2", scope: !1, file: !1, line: 2010, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!34 = !DILocation(line: 2011, scope: !33)
!35 = !DILocation(line: 2012, scope: !33)
!36 = !DILocation(line: 2013, scope: !33)
!37 = !DILocation(line: 2014, scope: !33)
!38 = !DILocation(line: 2015, scope: !33)
!39 = !DILocation(line: 2016, scope: !33)
!40 = !DILocation(line: 2017, scope: !33)
!41 = !DILocation(line: 2018, scope: !33)
!42 = !DILocation(line: 2019, scope: !33)
!43 = distinct !DISubprogram(name: "f3", scope: !1, file: !1, line: 3010, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!44 = !DILocation(line: 3011, scope: !43)
!45 = !DILocation(line: 3012, scope: !43)
!46 = !DILocation(line: 3013, scope: !43)
!47 = !DILocation(line: 3014, scope: !43)

target triple = "x86_64-unknown-linux-gnu"
@io = external global i32
@data = external global i32
@pointer = external global ptr
define void @f0(i32 %x) #0 {
b0:
  store volatile i32 0, ptr @io
  call void @llvm.sideeffect()
  store volatile i32 0, ptr @io
  %v0 = load volatile i32, ptr @io
  %c1 = icmp eq i32 %v0, 0
  br i1 %c1, label %b3, label %b1
b1:
  store i32 0, ptr @data
  store volatile i32 16, ptr @io
  br label %b1
b2:
  tail call void @f2(i32 %x)
  tail call void @f2(i32 %x)
  %v2 = load volatile i32, ptr @io
  switch i32 %v2, label %b3 [
    i32 1, label %b1
    i32 2, label %b1
    i32 3, label %b1
    i32 4, label %b1
  ]
b3:
  ret void
}
define void @f1(i32 %x) #1 !dbg !6 {
b0:
  store volatile i32 1, ptr @io, !dbg !7
  call void @f3(i32 %x), !dbg !8
  store i32 0, ptr @data, !dbg !9
  %v0 = load volatile i32, ptr @io, !dbg !10
  %c1 = icmp eq i32 %v0, 1, !dbg !10
  br i1 %c1, label %edge2, label %edge3, !dbg !10
edge2:
  store volatile i32 1014, ptr @io, !dbg !11
  br label %b1, !dbg !11
edge3:
  store volatile i32 1015, ptr @io, !dbg !12
  br label %b2, !dbg !12
b1:
  tail call void @f2(i32 %x), !dbg !13
  store volatile i32 1017, ptr @io, !dbg !14
  ret void, !dbg !14
b2:
  ret void, !dbg !15
}
define void @f2(i32 %x) #2 !dbg !16 {
b0:
  store volatile i32 2, ptr @io, !dbg !17
  %v2 = load volatile i32, ptr @io, !dbg !18
  %c3 = icmp eq i32 %v2, 0, !dbg !18
  br i1 %c3, label %left4, label %right5, !dbg !18
left4:
  call void @external1(i32 2013), !dbg !19
  call void @f3(i32 %x), !dbg !20
  call void @f3(i32 %x), !dbg !21
  br label %join0, !dbg !22
right5:
  call void @external2(i32 2016), !dbg !23
  call void @f3(i32 %x), !dbg !24
  call void @f3(i32 %x), !dbg !25
  br label %join0, !dbg !26
join0:
  %v6 = load volatile i32, ptr @io, !dbg !27
  %c7 = icmp eq i32 %v6, 0, !dbg !27
  br i1 %c7, label %edge8, label %edge8, !dbg !27
edge8:
  store volatile i32 2020, ptr @io, !dbg !28
  br label %b1, !dbg !28
b1:
  ret void, !dbg !29
}
define void @f3(i32 %x) #3 {
b0:
  store volatile i32 3, ptr @io
  tail call void @external0(i32 %x)
  store volatile i32 3013, ptr @io
  br label %b1
b1:
  call void @external2(i32 %x)
  store volatile i32 3015, ptr @io
  br label %b2
b2:
  call void @external2(i32 %x)
  store volatile i32 3017, ptr @io
  ret void
b3:
  call void @llvm.sideeffect()
  call void @external1(i32 %x)
  %v0 = load volatile i32, ptr @io
  %c1 = icmp eq i32 %v0, 1
  br i1 %c1, label %b1, label %b3
b4:
  ret void
}
declare void @external0(i32)
declare void @external1(i32)
declare void @external2(i32)
declare i32 @__gxx_personality_v0(...)
declare void @llvm.donothing()
declare void @llvm.sideeffect()
attributes #0 = { noinline "use-sample-profile" }
attributes #1 = { alwaysinline "use-sample-profile" }
attributes #2 = { inlinehint "use-sample-profile" }
attributes #3 = { noinline cold "use-sample-profile" }
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!4, !5}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly, debugInfoForProfiling: true)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{}
!3 = !DISubroutineType(types: !2)
!4 = !{i32 2, !"Debug Info Version", i32 3}
!5 = !{i32 2, !"Dwarf Version", i32 4}
!6 = distinct !DISubprogram(name: "f1", scope: !1, file: !1, line: 1010, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!7 = !DILocation(line: 1011, scope: !6)
!8 = !DILocation(line: 1011, scope: !6)
!9 = !DILocation(line: 1012, scope: !6)
!10 = !DILocation(line: 1013, scope: !6)
!11 = !DILocation(line: 1014, scope: !6)
!12 = !DILocation(line: 1015, scope: !6)
!13 = !DILocation(line: 1016, scope: !6)
!14 = !DILocation(line: 1017, scope: !6)
!15 = !DILocation(line: 1018, scope: !6)
!16 = distinct !DISubprogram(name: "f2", scope: !1, file: !1, line: 2010, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!17 = !DILocation(line: 2011, scope: !16)
!18 = !DILocation(line: 2012, scope: !16)
!19 = !DILocation(line: 2013, scope: !16)
!20 = !DILocation(line: 2014, scope: !16)
!21 = !DILocation(line: 2015, scope: !16)
!22 = !DILocation(line: 2015, scope: !16)
!23 = !DILocation(line: 2016, scope: !16)
!24 = !DILocation(line: 2017, scope: !16)
!25 = !DILocation(line: 2018, scope: !16)
!26 = !DILocation(line: 2018, scope: !16)
!27 = !DILocation(line: 2019, scope: !16)
!28 = !DILocation(line: 2020, scope: !16)
!29 = !DILocation(line: 2021, scope: !16)

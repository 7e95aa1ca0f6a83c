; ModuleID = 'input.ll'
source_filename = "input.ll"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@io = external global i32
@data = external global i32
@pointer = external global ptr

; Function Attrs: noinline
define void @f0(i32 %x) #0 !dbg !7 {
b0:
  call void @llvm.pseudoprobe(i64 2413157320367728842, i64 1, i32 0, i64 -1), !dbg !10
  store volatile i32 0, ptr @io, align 4, !dbg !10
  %p0 = load volatile ptr, ptr @pointer, align 8, !dbg !11
  %copy1 = icmp ult i32 %x, 1
  br i1 %copy1, label %copy1a, label %copy1b
copy1a:
  call void %p0(i32 %x), !dbg !DILocation(line: 12, scope: !DILexicalBlockFile(scope: !7, file: !1, discriminator: 348651543))
  br label %copy1c
copy1b:
  call void %p0(i32 %x), !dbg !DILocation(line: 12, scope: !DILexicalBlockFile(scope: !7, file: !1, discriminator: 374865943))
  br label %copy1c
copy1c:
  %v1 = load volatile i32, ptr @io, align 4, !dbg !14
  switch i32 %v1, label %edge2 [
    i32 1, label %edge2
    i32 2, label %edge2
  ], !dbg !14

edge2:                                            ; preds = %b0, %b0, %b0
  call void @llvm.pseudoprobe(i64 2413157320367728842, i64 3, i32 0, i64 -1), !dbg !15
  store volatile i32 14, ptr @io, align 4, !dbg !15
  br label %b1, !dbg !15

b1:                                               ; preds = %edge2
  call void @llvm.pseudoprobe(i64 2413157320367728842, i64 4, i32 0, i64 -1), !dbg !16
  ret void, !dbg !16
}

define void @f1(i32 %x) #1 !dbg !17 {
b0:
  call void @llvm.pseudoprobe(i64 2072045998141807037, i64 1, i32 0, i64 -1), !dbg !18
  store volatile i32 1, ptr @io, align 4, !dbg !18
  store volatile i32 1012, ptr @io, align 4, !dbg !19
  br label %b1, !dbg !19

b1:                                               ; preds = %b0
  call void @llvm.pseudoprobe(i64 2072045998141807037, i64 2, i32 0, i64 -1), !dbg !20
  ret void, !dbg !20
}

; Function Attrs: noinline
define void @f2(i32 %x) #0 !dbg !21 {
b0:
  call void @llvm.pseudoprobe(i64 8471399308421654326, i64 1, i32 0, i64 -1), !dbg !22
  store volatile i32 2, ptr @io, align 4, !dbg !22
  store volatile i32 2012, ptr @io, align 4, !dbg !23
  ret void, !dbg !23

b1:                                               ; No predecessors!
  ret void, !dbg !24
}

declare void @external0(i32)

declare void @external1(i32)

declare void @external2(i32)

declare i32 @__gxx_personality_v0(...)

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
declare void @llvm.donothing() #2

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite)
declare void @llvm.sideeffect() #3

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite)
declare void @llvm.pseudoprobe(i64, i64, i32, i64) #3

attributes #0 = { noinline "use-sample-profile" }
attributes #1 = { "use-sample-profile" }
attributes #2 = { nocallback nofree nosync nounwind willreturn memory(none) }
attributes #3 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite) }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}
!llvm.pseudo_probe_desc = !{!4, !5, !6}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, isOptimized: false, runtimeVersion: 0, emissionKind: LineTablesOnly, debugInfoForProfiling: true)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{i32 2, !"Dwarf Version", i32 4}
!4 = !{i64 2413157320367728842, i64 281544987984412, !"f0"}
!5 = !{i64 2072045998141807037, i64 19137751144, !"f1"}
!6 = !{i64 8471399308421654326, i64 4294967295, !"f2"}
!7 = distinct !DISubprogram(name: "f0", scope: !1, file: !1, line: 10, type: !8, spFlags: DISPFlagDefinition, unit: !0)
!8 = !DISubroutineType(types: !9)
!9 = !{}
!10 = !DILocation(line: 11, scope: !7)
!11 = !DILocation(line: 12, scope: !7)
!12 = !DILocation(line: 12, scope: !13)
!13 = !DILexicalBlockFile(scope: !7, file: !1, discriminator: 387973143)
!14 = !DILocation(line: 13, scope: !7)
!15 = !DILocation(line: 14, scope: !7)
!16 = !DILocation(line: 15, scope: !7)
!17 = distinct !DISubprogram(name: "f1", scope: !1, file: !1, line: 1010, type: !8, spFlags: DISPFlagDefinition, unit: !0)
!18 = !DILocation(line: 1011, scope: !17)
!19 = !DILocation(line: 1012, scope: !17)
!20 = !DILocation(line: 1013, scope: !17)
!21 = distinct !DISubprogram(name: "f2", scope: !1, file: !1, line: 2010, type: !8, spFlags: DISPFlagDefinition, unit: !0)
!22 = !DILocation(line: 2011, scope: !21)
!23 = !DILocation(line: 2012, scope: !21)
!24 = !DILocation(line: 2013, scope: !21)

; ModuleID = 'input.ll'
source_filename = "input.ll"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@io = external global i32
@data = external global i32
@pointer = external global ptr

define void @f0(i32 %x) #0 !dbg !4 {
b0:
  store volatile i32 0, ptr @io, align 4, !dbg !7
  %v0 = load volatile i32, ptr @io, align 4, !dbg !8
  %c1 = icmp eq i32 %v0, 0, !dbg !8
  br i1 %c1, label %edge2, label %edge3, !dbg !8

edge2:                                            ; preds = %b0
  store volatile i32 13, ptr @io, align 4, !dbg !9
  br label %b2, !dbg !9

edge3:                                            ; preds = %b0
  store volatile i32 14, ptr @io, align 4, !dbg !10
  br label %b1, !dbg !10

b1:                                               ; preds = %edge6, %edge3
  store volatile i32 15, ptr @io, align 4, !dbg !11
  br label %b2, !dbg !11

b2:                                               ; preds = %b1, %edge2
  call void @external0(i32 %x), !dbg !12
  %v4 = load volatile i32, ptr @io, align 4, !dbg !13
  %c5 = icmp eq i32 %v4, 0, !dbg !13
  br i1 %c5, label %edge6, label %edge7, !dbg !13

edge6:                                            ; preds = %b2
  store volatile i32 18, ptr @io, align 4, !dbg !14
  br label %b1, !dbg !14

edge7:                                            ; preds = %b2
  store volatile i32 19, ptr @io, align 4, !dbg !15
  br label %b3, !dbg !15

b3:                                               ; preds = %edge7
  ret void, !dbg !16
}

declare void @external0(i32)

declare void @external1(i32)

declare void @external2(i32)

declare i32 @__gxx_personality_v0(...)

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
declare void @llvm.donothing() #1

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite)
declare void @llvm.sideeffect() #2

attributes #0 = { "use-sample-profile" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(none) }
attributes #2 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite) }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, isOptimized: false, runtimeVersion: 0, emissionKind: LineTablesOnly, debugInfoForProfiling: true)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{i32 2, !"Dwarf Version", i32 4}
!4 = distinct !DISubprogram(name: "f0", scope: !1, file: !1, line: 10, type: !5, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DISubroutineType(types: !6)
!6 = !{}
!7 = !DILocation(line: 11, scope: !4)
!8 = !DILocation(line: 12, scope: !4)
!9 = !DILocation(line: 13, scope: !4)
!10 = !DILocation(line: 14, scope: !4)
!11 = !DILocation(line: 15, scope: !4)
!12 = !DILocation(line: 16, scope: !4)
!13 = !DILocation(line: 17, scope: !4)
!14 = !DILocation(line: 18, scope: !4)
!15 = !DILocation(line: 19, scope: !4)
!16 = !DILocation(line: 20, scope: !4)

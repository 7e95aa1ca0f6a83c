; No jump that follows the call of a may have the line of the jump after b.
; RUN: llc %s -o - | FileCheck %s

; CHECK: callq a
; CHECK-NOT: .loc 0 7
; CHECK-NOT: .loc 1 7
; CHECK: {{jmp|callq}}

target triple = "x86_64-unknown-linux-gnu"

define i32 @f(i32 %x) !dbg !4 {
entry:
  %large = icmp sgt i32 %x, 5, !dbg !5
  br i1 %large, label %first, label %test, !dbg !5
first:
  call void @a(), !dbg !6
  br label %out, !dbg !7
test:
  %five = icmp eq i32 %x, 5, !dbg !8
  br i1 %five, label %second, label %third, !dbg !8
second:
  call void @b(), !dbg !9
  br label %out, !dbg !10
third:
  %loaded = load volatile i32, ptr @v, !dbg !11
  br label %out, !dbg !11
out:
  %r = phi i32 [ 7, %first ], [ 7, %second ], [ %loaded, %third ]
  call void @a(), !dbg !12
  ret i32 %r, !dbg !13
}

declare void @a()
declare void @b()
@v = global i32 0

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug, debugInfoForProfiling: true)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "f", file: !1, line: 1, scopeLine: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 2, scope: !4)
!6 = !DILocation(line: 3, scope: !4)
!7 = !DILocation(line: 4, scope: !4)
!8 = !DILocation(line: 5, scope: !4)
!9 = !DILocation(line: 6, scope: !4)
!10 = !DILocation(line: 7, scope: !4)
!11 = !DILocation(line: 8, scope: !4)
!12 = !DILocation(line: 9, scope: !4)
!13 = !DILocation(line: 10, scope: !4)

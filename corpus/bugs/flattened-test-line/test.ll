; The merged branch runs whenever the first test does.
; RUN: opt -S -passes=flatten-cfg %s | FileCheck %s

; CHECK: define
; CHECK-NOT: !DILocation(line: 3,

target triple = "x86_64-unknown-linux-gnu"

define void @f(i1 %first, i1 %second) !dbg !4 {
entry:
  br i1 %first, label %then, label %test, !dbg !5
test:
  br i1 %second, label %then, label %done, !dbg !6
then:
  call void @a(), !dbg !7
  br label %done, !dbg !7
done:
  ret void, !dbg !8
}

declare void @a()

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

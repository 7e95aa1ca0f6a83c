; The call finds its nested profile, although its discriminator ends in 0b111.

; RUN: split-file %s %t
; RUN: opt -S -passes=sample-profile -sample-profile-file=%t/a.prof -enable-fs-discriminator %t/a.ll | FileCheck %s

; CHECK: define void @g(){{.*}} !prof [[COUNT:![0-9]+]]
; CHECK: [[COUNT]] = !{!"function_entry_count", i64 51}

;--- a.prof
f:100:49
 1.15: g:50
  1: 50

;--- a.ll
define void @f() "use-sample-profile" !dbg !3 {
  call void @g(), !dbg !5
  ret void
}

define void @g() noinline "use-sample-profile" !dbg !7 {
  store volatile i32 0, ptr @io, !dbg !8
  ret void
}

@io = external global i32

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, line: 1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: null)
!5 = !DILocation(line: 2, scope: !6)
!6 = !DILexicalBlockFile(scope: !3, file: !1, discriminator: 15)
!7 = distinct !DISubprogram(name: "g", file: !1, line: 5, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!8 = !DILocation(line: 6, scope: !7)

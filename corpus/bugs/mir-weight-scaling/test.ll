; Edge weights of 3 to 1 keep their ratio if their sum is near or above 2^64.

; REQUIRES: x86-registered-target
; RUN: split-file %s %t
; RUN: llvm-profdata merge --sample --extbinary --profile-isfs %t/input.prof -o %t/input.afdo
; RUN: llc -enable-fs-discriminator -fs-profile-file=%t/input.afdo -disable-ra-fsprofile-loader=false -stop-after=fs-profile-loader %t/input.ll -o - | FileCheck %t/input.ll

;--- input.prof
near:18446744073709551615:18446744073709551611
 2: 13835058055282163709
 3: 4611686018427387903
above:18446744073709551615:18446744073709551614
 2: 15000000000000000000
 3: 5000000000000000000

;--- input.ll
target triple = "x86_64-unknown-linux-gnu"

; CHECK-LABEL: name: near
; CHECK: successors: %bb.1(0x60000000), %bb.2(0x20000000)
define void @near(i1 %c) "use-sample-profile" !dbg !4 {
entry:
  br i1 %c, label %often, label %seldom, !dbg !5

often:
  call void @a(), !dbg !6
  ret void

seldom:
  call void @b(), !dbg !7
  ret void
}

; CHECK-LABEL: name: above
; CHECK: successors: %bb.1(0x60000000), %bb.2(0x20000000)
define void @above(i1 %c) "use-sample-profile" !dbg !8 {
entry:
  br i1 %c, label %often, label %seldom, !dbg !9

often:
  call void @a(), !dbg !10
  ret void

seldom:
  call void @b(), !dbg !11
  ret void
}

declare void @a()
declare void @b()

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly, debugInfoForProfiling: true)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 1, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "near", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 2, scope: !4)
!6 = !DILocation(line: 3, scope: !4)
!7 = !DILocation(line: 4, scope: !4)
!8 = distinct !DISubprogram(name: "above", file: !1, line: 11, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!9 = !DILocation(line: 12, scope: !8)
!10 = !DILocation(line: 13, scope: !8)
!11 = !DILocation(line: 14, scope: !8)

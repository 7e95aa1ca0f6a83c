; The call of an outlined region does not take the probe of the region's first call.

; RUN: opt -passes=hotcoldsplit -hotcoldsplit-threshold=-1 -S %s | FileCheck %s

; CHECK: call void @f.cold.1(){{.*}} !dbg [[AT:![0-9]+]]
; CHECK: [[F:![0-9]+]] = distinct !DISubprogram(name: "f",
; CHECK: [[AT]] = !DILocation(line: 3, scope: [[SCOPE:![0-9]+]])
; CHECK: [[SCOPE]] = !DILexicalBlockFile(scope: [[F]], file: {{.*}}, discriminator: 0)
define void @f(i1 %c) !dbg !4 {
  call void @llvm.pseudoprobe(i64 -3706093650706652785, i64 1, i32 0, i64 -1), !dbg !5
  br i1 %c, label %cold, label %exit, !dbg !5
cold:
  call void @rare(), !dbg !6
  call void @rare(), !dbg !8
  br label %exit, !dbg !5
exit:
  ret void, !dbg !5
}

define void @rare() cold noinline !dbg !11 {
  ret void
}

declare void @llvm.pseudoprobe(i64, i64, i32, i64)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!llvm.pseudo_probe_desc = !{!10}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{i32 1, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "f", linkageName: "f", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocation(line: 2, scope: !4)
!6 = !DILocation(line: 3, scope: !7)
!7 = !DILexicalBlockFile(scope: !4, file: !1, discriminator: 455082007)
!8 = !DILocation(line: 4, scope: !9)
!9 = !DILexicalBlockFile(scope: !4, file: !1, discriminator: 455082015)
!10 = !{i64 -3706093650706652785, i64 1, !"f"}
!11 = distinct !DISubprogram(name: "rare", linkageName: "rare", file: !1, line: 9, type: !3, spFlags: DISPFlagDefinition, unit: !0)

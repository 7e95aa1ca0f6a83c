target triple = "x86_64-unknown-linux-gnu"
define i32 @f(i1 %c, i32 %x) #0 !dbg !10 {
e:
  br i1 %c, label %a, label %b, !dbg !11
a:
  %u = add i32 %x, 1, !dbg !12
  %u2 = mul i32 %u, %x, !dbg !13
  %u3 = xor i32 %u2, 7, !dbg !14
  br label %r, !dbg !15
b:
  %v = add i32 %x, 1, !dbg !16
  %v2 = mul i32 %v, %x, !dbg !17
  %v3 = xor i32 %v2, 7, !dbg !18
  br label %r, !dbg !19
r:
  %z = phi i32 [%u3, %a], [%v3, %b]
  ret i32 %z, !dbg !20
}
attributes #0 = { "use-sample-profile" }
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!4}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly, debugInfoForProfiling: true)
!1 = !DIFile(filename: "a.c", directory: ".")
!2 = !{}
!3 = !DISubroutineType(types: !2)
!4 = !{i32 1, !"Debug Info Version", i32 3}
!10 = distinct !DISubprogram(name: "f", linkageName: "f", scope: !1, file: !1, line: 100, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!11 = !DILocation(line: 101, scope: !10)
!12 = !DILocation(line: 102, scope: !10)
!13 = !DILocation(line: 102, scope: !10)
!14 = !DILocation(line: 102, scope: !10)
!15 = !DILocation(line: 103, scope: !10)
!16 = !DILocation(line: 104, scope: !10)
!17 = !DILocation(line: 104, scope: !10)
!18 = !DILocation(line: 104, scope: !10)
!19 = !DILocation(line: 105, scope: !10)
!20 = !DILocation(line: 107, scope: !10)

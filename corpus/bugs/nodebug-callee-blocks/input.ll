define void @f0() #0 !dbg !3 {
  call void @f2()
  call void @external0()
  ret void
}

define void @f2() #1 {
  call void @f3()
  br label %bb0

bb0:
  %v0 = load i32, ptr null, align 4
  %v1 = icmp eq i32 %v0, 0
  br i1 %v1, label %bb1, label %bb2

bb1:
  ret void

bb2:
  ret void
}

declare void @f3()
declare void @external0()
attributes #0 = { "use-sample-profile" }
attributes #1 = { alwaysinline "use-sample-profile" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f0", scope: !1, file: !1, line: 10, type: !DISubroutineType(types: null), spFlags: DISPFlagDefinition, unit: !0)

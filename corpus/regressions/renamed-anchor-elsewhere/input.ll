define void @f0() #0 !dbg !3 {
  call void @external0()
  br i1 false, label %bb1, label %bb0

bb0:
  call void zeroinitializer(i32 0)
  call void @f1.specialized.1()
  ret void

bb1:
  ret void
}

define void @f1.specialized.1() #1 personality ptr null {
  call void @external0()
  invoke void @f2()
          to label %bb1 unwind label %bb0

bb0:
  %v0 = landingpad { ptr, i32 }
          cleanup
  resume { ptr, i32 } %v0

bb1:
  br label %bb2

bb2:
  call void @external0()
  br label %bb3

bb3:
  ret void
}

declare void @f2()
declare void @external0()
attributes #0 = { "use-sample-profile" }
attributes #1 = { "sample-profile-suffix-elision-policy"="selected" "use-sample-profile" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f0", scope: !1, file: !1, line: 10, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: null)

define i32 @f(i1 %rare, i32 %a) !prof !0 {
entry:
  %cost = call i32 @pure(i32 %a), !prof !1
  br i1 %rare, label %used, label %unused, !prof !2
used:
  call void @onUse()
  ret i32 %cost
unused:
  ret i32 0
}

declare void @onUse()
declare i32 @pure(i32) readnone nounwind willreturn

!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 1000}
!2 = !{!"branch_weights", i32 100, i32 900}

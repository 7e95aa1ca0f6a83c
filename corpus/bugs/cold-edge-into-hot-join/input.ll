define void @f(i1 %isOn, i1 %isReady) !prof !0 {
entry:
  br i1 %isOn, label %check, label %exit, !prof !1
check:
  br i1 %isReady, label %prepare, label %work, !prof !2
prepare:
  call void @onReady()
  br label %work
work:
  call void @step(i32 0)
  call void @step(i32 1)
  call void @step(i32 2)
  call void @step(i32 3)
  br label %exit
exit:
  ret void
}

define void @rightlySplit(i1 %isBroken) !prof !0 {
entry:
  br i1 %isBroken, label %repair, label %exit, !prof !3
repair:
  call void @step(i32 4)
  call void @step(i32 5)
  call void @step(i32 6)
  call void @step(i32 7)
  br label %exit
exit:
  ret void
}

declare void @onReady()
declare void @step(i32)

!0 = !{!"function_entry_count", i64 10000}
!1 = !{!"branch_weights", i32 8000, i32 2000}
!2 = !{!"branch_weights", i32 7996, i32 4}
!3 = !{!"branch_weights", i32 2, i32 9998}

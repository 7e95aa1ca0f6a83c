; The known bug takes %work for cold. The second fault takes %more, which runs just as often.
define void @f(i1 %isOn, i1 %isReady, i1 %hasMore, i1 %isValid) !prof !0 {
entry:
  br i1 %isOn, label %check, label %middle, !prof !1
check:
  br i1 %isReady, label %work, label %prepare, !prof !2
prepare:
  call void @step(i32 0)
  br label %work
work:
  call void @step(i32 1)
  call void @step(i32 2)
  call void @step(i32 3)
  call void @step(i32 4)
  br label %middle
middle:
  br i1 %hasMore, label %test, label %exit, !prof !1
test:
  br i1 %isValid, label %more, label %invalid, !prof !3
more:
  call void @step(i32 5)
  call void @step(i32 6)
  call void @step(i32 7)
  call void @step(i32 8)
  br label %exit
invalid:
  br label %exit
exit:
  ret void
}

declare void @step(i32)

!0 = !{!"function_entry_count", i64 10000}
!1 = !{!"branch_weights", i32 8000, i32 2000}
!2 = !{!"branch_weights", i32 4, i32 7996}
!3 = !{!"branch_weights", i32 8000, i32 0}
